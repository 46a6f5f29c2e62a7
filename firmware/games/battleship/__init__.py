"""Battleship."""

ICON = """
    ............ ............ ..........y. .........y.y
    ....w....... ....w....... ....w...o... ....w.....o.
    ....w....... ....w..y.... ....w....... ....w....y.y
    ...www.g.... ...www.g.... ...www.g.... ...www.g....
    ..gwwwg..... ..gwwwg..... ..gwwwg..... ..gwwwg.....
    ggggggggggg. ggggggggggg. ggggggggggg. ggggggggggg.
    .ggggggggg.. .ggggggggg.. .ggggggggg.. .ggggggggg..
    ffssffssffss sffssffssffs ssffssffssff fssffssffssf
    ssssssssssss ssssssssssss ssssssssssss ssssssssssss
"""
