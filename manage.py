#!/usr/bin/env python3
from rpw.cli import main

if __name__ == "__main__":
    main()
