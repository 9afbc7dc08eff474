// A right solution to 2048. The tests alter it to make wrong ones.
package main

import "fmt"

type board [20][20]int

var n int

func best(b board, moves int) int {
	largest := 0
	for turn := 0; turn < 4; turn++ {
		var turned, pushed board
		for r := 0; r < n; r++ {
			next, held := 0, 0
			for c := 0; c < n; c++ {
				tile := b[n-1-c][r]
				turned[r][c] = tile
				if tile > largest {
					largest = tile
				}
				if tile > 0 && tile == held {
					pushed[r][next-1], held = 2*tile, 0
				} else if tile > 0 {
					pushed[r][next], held, next = tile, tile, next+1
				}
			}
		}
		if moves == 0 {
			break
		}
		if found := best(pushed, moves-1); found > largest {
			largest = found
		}
		b = turned
	}
	return largest
}

func main() {
	var b board
	fmt.Scan(&n)
	for cell := 0; cell < n*n; cell++ {
		fmt.Scan(&b[cell/n][cell%n])
	}
	fmt.Println(best(b, 5))
}
