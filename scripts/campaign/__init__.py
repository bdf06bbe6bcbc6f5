"""Tools for the campaign's levels."""
