"""Signing in from another app: OAuth 2 with PKCE, by oauthlib's grant logic over our own tokens."""
