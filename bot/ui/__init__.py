"""Discord's side: `handlers` answer taps, `screens` say what messages hold, and `publishing` sends them."""
