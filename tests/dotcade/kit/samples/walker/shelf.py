class Crate:
    SIZES = {"small", "large"}  # noqa: RUF012

    def __init__(self, name):
        self.name = name + list(self.SIZES)[len(name) % 2]


def odd_ones(word):
    return {letter for letter in word if ord(letter) % 2}
