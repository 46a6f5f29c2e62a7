"""What every game gets for free: menus, pause, undo, hints, saves and scores."""
