"""What pictures are painted with. No brush knows which picture it is used for."""
