"""The sample campaigns. Each is a module of this package, named for its game, with a `play() -> Stage`."""
