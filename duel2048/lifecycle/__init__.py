"""What happens to an account across all the apps: registering, adoption, export, deletion and clearing."""
