package browser

import "github.com/jobsetcheck/jobsetcheck/validator/internal/heap"

// BudgetMemory tunes the collector, which shares the one thread: collecting seldom halves a check. Beside a large file,
// the budget makes checks use memory again, which is quicker than to have the browser give more.
func BudgetMemory() { heap.Budget(600, 480<<20) }
