//! The edits that mend the catalogue's mistakes. `docs/library.md` has the notation.

pub(super) const LIMIT: &str = r"
    # changes the limit on turns
    9 $a `<` 1000 => <=
    9 $a `<=` 1000 => <
    9 $a `>` 1000 => >=
    9 $a `>=` 1000 => >
    7 ~999,1000,1001,1002,1e3 => 1000 => 1001 => 999
    6 $a `~<,<=,>,>=,==,!= ` ~999,1000,1001,1002,1e3 => > => <= => < => >=
    5 ~999,1001 @ ~999,1001 => 1000 @ 1000
    1 py print(`$x`) => $x if $x <= 1000 else -1
    1 c $_ ~print $_ `$x` ); => $x <= 1000 ? $x : -1
    1 cpp $_ ~cout << `$x` $_; => ($x <= 1000 ? $x : -1)
    # tests the limit just before a turn is begun
    4 c $x ~+=,++ $_; @ if ($x > 1000) $a => if ($x >= 1000) $a\n$& @
    4 py $x += 1; @ if $x > 1000: $a => if $x >= 1000: $a\n$& @";

pub(super) const FOUR_OR_MORE: &str = "
    # counts a stack of more than four too
    6 $a `==` 4 => >=";

pub(super) const NOT_BLUE: &str = "
    # leaves a blue cell out of the count
    3 $c @ $t[$a][$b] == 2 => $t[$a][$b] != 2 && $c
    3 $c @ $t[$a][$b][$n] == 2 => $t[$a][$b][$n] != 2 && $c";

pub(super) const REVERSE_ON_RED: &str = r"
    # reverses the moving pieces on red
    4 py $t[$a][$b].extend($u); @ $v[$e][$f] == ~1,2,red,blue => if $v[$a][$b] == 1: $u.reverse()\n$&
    4 py $t[$a][$b] += $u; @ $v[$e][$f] == ~1,2,red,blue => if $v[$a][$b] == 1: $u.reverse()\n$&
    4 py for $x in $u: $_ $t[$a][$b].append($x) $_ @ $v[$e][$f] == ~1,2,red,blue => if $v[$a][$b] == 1: $u.reverse()\n$&
    4 cpp for $_ $t[$a][$b].push_back($u[$g]) $_ @ $v[$e][$f] == ~1,2,red,blue => if ($v[$a][$b] == 1) reverse($u.begin(), $u.end());\n$&
    4 cpp for ($_ $x : $u) $_ $t[$a][$b].push_back($x) $_ @ $v[$e][$f] == ~1,2,red,blue => if ($v[$a][$b] == 1) reverse($u.begin(), $u.end());\n$&
    4 java $t[$a][$b].addAll($u); @ $v[$e][$f] == ~1,2,red,blue => if ($v[$a][$b] == 1) java.util.Collections.reverse($u);\n$&";

pub(super) const REVERSE_MOVERS: &str = "
    # reverses only the pieces that move
    4 py $t[$a][$b].reverse(); @ $t[$a][$b].extend(`$p`) => @ reversed($p)
    4 py $t[$a][$b].reverse(); @ $t[$a][$b] += `$p` => @ reversed($p)
    4 cpp reverse($p.`begin()`, $p.end()) @ $u.size() => end() - $u.size()";

pub(super) const STORE_CELLS: &str = r"
    # records the new cell of each piece that moves
    5 $v[`$x`]$_ = $e; @ $t[$a][$b] = $p; => $p
    5 $v[`$x`]$_ = $e; @ $t[$a][$b].~push,add,append ($p); => $p
    4 py $t[$a][$b].extend($u); @ $x, $y, $z = $v[$e] => $&\nfor each in $u: $v[each][:2] = $a, $b
    4 py $t[$a][$b] += $u; @ $x, $y, $z = $v[$e] => $&\nfor each in $u: $v[each][:2] = $a, $b
    4 py $t[$a][$b].append($p); @ $x, $y, $z = $v[$e] => $&\n$v[$p][:2] = $a, $b
    4 $t[$a][$b].~push,add,append ($p); @ $v[$e].$x @ $v[$e].$y => $&\n$v[$p].$x = $a;\n$v[$p].$y = $b;
    3 $t[$a][$b].~push,add,append ($p); @ $v[$e][$n] => $&\n$v[$p][0] = $a;\n$v[$p][1] = $b;";

pub(super) const STORE_DIRECTION: &str = r"
    # stores the new direction
    4 $x ~=,^=,+=,-= $a; @ $x = $p => $&\n$p = $x;
    3 $_ $x = $t[$p]; => $&\n$p = $x;
    4 py $x ~=,^=,+=,-= $a; @ $_, $x = $p => $&\n$p[-1] = $x
    3 py $x = $a; @ $_, $y = $p => $&\n$p[-1] = $x
    2 c if $_ @ $x = $p => $&\n$p = $x;";

pub(super) const BOTTOM_ONLY: &str = r"
    # lets only the bottom piece of a stack move
    4 py $x, $y, $z = $v[$p]; @ $t[$a][$b].~append,extend $_ => $&\nif $t[$x][$y][0] != $p: continue
    4 cpp $_ $y = $v[$p].$w $_; @ $x = $v[$p].$z @ $t[$a][$b].push_back $_ => $&\nif ($t[$x][$y][0] != $p) continue; => $&\nif ($t[$y][$x][0] != $p) continue;";
