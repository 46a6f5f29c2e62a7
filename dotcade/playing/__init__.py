"""What is behind `dotcade play`: the window at work, on the simulator or on a board."""
