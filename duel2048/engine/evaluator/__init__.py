"""What boards are worth, many at a time, on NumPy. Import it where it is used: most processes never need NumPy."""
