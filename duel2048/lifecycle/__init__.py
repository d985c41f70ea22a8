"""What happens to an account across all the layers: registering, export, deletion and clearing."""
