// Package oracle holds package scheduler against Kueue's own scheduler, which its tests run in process on generated set-ups.
package oracle
