"""The OpenAPI and AsyncAPI descriptions, built from the views and frames themselves, and pages to read them."""
