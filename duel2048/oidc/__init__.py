"""Signing in through the OpenID Connect provider of a school or a company."""
