"""The browser client. Django only hands out its files; the client itself uses the public API alone."""
