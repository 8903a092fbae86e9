from random import Random

from tenka_server.clubs.rows import Rows


def test_rows_hold_what_a_list_would_and_a_change_leaves_the_old_rows_as_they_were():
    random, rows, plain, earlier = Random(1), Rows(), [], []
    for step in range(3000):
        # The first page is changed so often that later ones are closed before it.
        index = random.choice((0, len(plain), random.randint(0, len(plain))))
        row = [step, "two\nlines\u2028天下"]
        rows, plain = rows.with_row(index, row), [*plain[:index], row, *plain[index + 1 :]]
        earlier.append((rows, plain))
    for rows, plain in earlier[::111]:
        assert [rows[index] for index in range(len(rows))] == plain
