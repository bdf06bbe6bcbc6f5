"""What messages say and offer. Nothing here talks to Discord or the database."""
