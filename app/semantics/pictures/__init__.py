"""Pictures of what one word does, each found by running its definition. `templates/pictures/` draws them."""
