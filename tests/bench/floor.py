"""The floor: for each move, as many updates of as many bytes as Tavolata's, all ready-made."""

import asyncio
import sys

from tests.bench import bare

_MOVE_SECONDS = 0.7
_FIRST_FRAME = b"x" * 4000


def main(port, cipher, size, updates):
    frame = b"x" * size

    class Seat(bare.Seat):
        def session_started(self):
            self.channel.write(_FIRST_FRAME)

        def data_received(self, data, datatype):
            self.show(updates)

        def show(self, left):
            due = self.neighbour() if left == 1 and self in self.table else None
            for seat in self.table:
                seat.channel.write(frame + b"\a" if seat is due else frame)
            if left > 1:
                asyncio.get_running_loop().call_later(_MOVE_SECONDS / updates, self.show, left - 1)

    bare.serve(port, cipher, Seat)


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
