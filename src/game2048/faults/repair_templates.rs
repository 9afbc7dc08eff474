//! The edits that mend the catalogue's mistakes. `docs/library.md` has the notation.

pub(super) const MOVES: &str = "
    # changes the number of moves
    5 ~4,5,6,7,8,9,10,11 => 5 => 10 => 4 => 6 => 9 => 11
    5 $x ~==,>=,>,<,<= `$y` @ $t($_ $x + 1 $_) => 5 => 10";

pub(super) const MERGE_ONCE: &str = r"
    # keeps a merged tile from merging again
    4 $u[$a][$b] ~*=,+=,<<= $e; @ $t[$f][$g] ~==,= ~false,0 => $&\n$t[$a][$b] = true;
    4 $u[$a][$b] ~*=,+=,<<= $e; @ !$t[$f][$g] => $&\n$t[$a][$b] = true;
    4 $u[$a][$b] == $p @ $t[$a][$b] = ~true,1 => $& && !$t[$a][$b]
    4 $p == $u[$a][$b] @ $t[$a][$b] = ~true,1 => $& && !$t[$a][$b]
    3 $p ~*=,+=,<<= $e; @ $x = ~true,false => $&\n$x = true; => $&\n$x = false;
    3 $_ [$x] $_ ~*=,+=,<<= $e; => $&\n$x += 1; => $&\n$x -= 1;
    3 if $_ ~*=,+=,<<= $_ `$p = 0;` $_ => $&\nbreak;";

pub(super) const STOP_AT_TILE: &str = r"
    # stops the tile at the first one that it meets
    4 c if ($p == $q) $a => $&\nelse if ($q != 0) break; => $&\nelse if ($p != 0) break;
    4 py if $p == $q: $a => $&\nelif $q != 0: break => $&\nelif $p != 0: break";

pub(super) const CLEAR_SOURCE: &str = r"
    # empties the cell that the merged tile came from
    5 $p ~*=,+=,<<=,= $a; @ $p == $q => $&\n$q = 0;
    5 $p ~*=,+=,<<=,= $a; @ $q == $p => $&\n$q = 0;";

pub(super) const CLEAR_MARKS: &str = r"
    # clears the marks before each move
    1 cpp ~for,switch $_ @ $t[$_] = ~true,1 => memset($t, 0, sizeof($t));\n$&";

pub(super) const COPY_BOARD: &str = r"
    # gives each branch a board of its own
    4 py $u = `$t` @ $t[$a][$b] => [row[:] for row in $t]
    4 py $u($_ `$t` $_) @ $t[$a][$b] => [row[:] for row in $t]
    4 py for $x in range(4): `$a` $_ @ $t = $p; @ $t[$e][$f] => $t = [row[:] for row in $p]\n$&
    4 cpp for ($_ < 4; $_) { `$a` $_ } @ $_ $t = $p; @ $t[$e][$f] => $t = $p;\n$&
    4 java for ($_ < 4; $_) { `$a` $_ } @ int[][] $t = $p; => $t = java.util.Arrays.stream($p).map(int[]::clone).toArray(int[][]::new);\n$&
    6 py $t[:] => [row[:] for row in $t]
    6 py $t.copy() => [row[:] for row in $t]
    6 py $_ ~copy,list ($t) => [row[:] for row in $t]
    6 java $p.clone() => java.util.Arrays.stream($p).map(int[]::clone).toArray(int[][]::new)
    3 java $t = `$p` @ $t[$a][$b] => java.util.Arrays.stream($p).map(int[]::clone).toArray(int[][]::new)";

pub(super) const KEY_WITH_DEPTH: &str = "
    # makes the depth a part of what is remembered
    5 py $t.add(`$a`) @ `$b` ~in,not $_ $t @ $x ~+,- 1 => ($a, $x) @ ($b, $x + 1) => ($a, $x) @ ($b, $x) => ($a, $x) @ ($b, $x - 1)";

pub(super) const KEEP_LARGEST: &str = "
    # keeps the largest answer so far
    4 $x = `$p`; @ $_ ~print,cout,return $_ $x $_; => max($x, $p)";

pub(super) const COUNT_START: &str = r"
    # counts the tiles that the board starts with
    4 cpp ~cin >> $p; @ $_ ~print,cout $_ $x $_; => $&\nif ($p > $x) $x = $p;
    4 cpp ~scanf ($a, &$p); @ $_ ~print,cout $_ $x $_; => $&\nif ($p > $x) $x = $p;
    4 java $p = $_ ~nextint,parseint $_; @ $_ ~print,write $_ $x $_; => $&\n$x = max($x, $p);
    4 py $x = `$n` @ print($x) @ $t = [$_ ~input,readline $_] => max(map(max, $t))
    3 py print(`$x`) @ $t ~=,. $_ ~input,readline $_ => max($x, max(map(max, $t)))";

pub(super) const SCORE_EVERY_BOARD: &str = r"
    # scores every board, and not only the last
    5 if $_ $x = $p $_ @ $x = $p; @ $_ ~print,cout,write $_ $x $_; => $x = $p;\n$& @
    4 if $_ ~return $_ @ $x = $p; @ $_ ~print,cout,write $_ $x $_; => $x = $p;\n$& @";

pub(super) const WIDEN: &str = "
    # makes room for a tile of 32768
    6 c short => int";
