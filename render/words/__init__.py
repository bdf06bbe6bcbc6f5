"""What pictures and messages say, in the reader's language. Nothing here imports Pillow."""
