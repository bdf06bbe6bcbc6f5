"""How true the coach's reasons are, and how well its chances and its luck match real games."""
