"""What consoles say to each other. These are all constants, which cost a board no memory.

A statement is (kind, match, detail, body), and says all that its console has to say. So a lost
one needs no replay: the next says it again.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Statement = tuple[int, int, int, bytes]

IDLE, CALL, PLAY, NO = range(4)
LONGEST_BODY = 120

# A CALL's detail, beside the caller's side in bit 0. Of two calls, the one with more RANK holds.
JOINABLE, SIDE_CHOSEN, NEW = 2, 4, 8
RANK = SIDE_CHOSEN | NEW
FINGERPRINT_SIZE = 4  # Its body is a fingerprint, and then text.

# Why a call or a move is refused, and then what else can hold a match up.
DECLINED, MISSING, UNKNOWN, DIFFERENT, ILLEGAL, UNTRUE, OTHER_RELEASE = range(1, 8)
AWAY, PREPARING, ASKING = range(8, 11)

# Record.peer: the match's number, its undos, the moves that the last of those left, whether it is
# done, and the length of the call's body. That body follows, and then the other's secret.
KEPT = "<IHHBB"
KEPT_SIZE = 10
