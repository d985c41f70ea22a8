"""The pages of the admin. They show rows and call `acts`; none of them saves a model."""
