package bridge

import (
	"errors"
	"strings"
	"testing"
)

func TestPanicBecomesAnErrorAndTheNextCallWorks(t *testing.T) {
	first := Pure(func(items []string) string { return items[0] })

	if _, err := first(`[]`); err == nil || !strings.HasPrefix(err.Error(), "internal error: ") {
		t.Errorf("a panic gave the error %v", err)
	}
	if result, err := first(`["é"]`); err != nil || result != `"é"` {
		t.Errorf("the next call gave %s, %v", result, err)
	}
}

func TestUnreadableArgumentIsRefused(t *testing.T) {
	method := Action(func(int) error {
		t.Error("the function ran")
		return nil
	})
	for _, argument := range []string{``, `{`, `"seven"`} {
		if _, err := method(argument); err == nil {
			t.Errorf("%q was accepted", argument)
		}
	}
}

func TestErrorIsPassedOn(t *testing.T) {
	full := errors.New("full")
	if _, err := Query(func() (int, error) { return 0, full })(`null`); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
