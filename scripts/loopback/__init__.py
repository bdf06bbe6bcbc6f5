"""The real `sagrada run` process, against a simulated Discord on 127.0.0.1."""
