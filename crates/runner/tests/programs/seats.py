AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def NAME(file_name):
    with open(file_name) as file:
        rows = file.read().split()
    seats = {(x, y): cell == "#" for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "."}
    around = {(x, y): [(x + i, y + j) for i, j in AROUND if (x + i, y + j) in seats] for x, y in seats}
    while True:
        before = dict(seats)
        after = dict(seats)
        for seat, others in around.items():
            occupied = sum(map(seats.get, others))
            after[seat] = occupied < 4 if seats[seat] else occupied == 0
        if after == before:
            return sum(seats.values())
        seats = after


