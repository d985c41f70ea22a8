"""What every app's routes are made with: `Resource`, `@operation`, paging, fields and errors."""
