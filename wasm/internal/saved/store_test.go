package saved

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// memory stands in for IndexedDB, which the browser tests cover.
type memory map[string]Entry

func (m memory) Summaries() ([]Summary, error) {
	var all []Summary
	for _, entry := range m {
		all = append(all, entry.Summary)
	}
	return all, nil
}

func (m memory) Work(id string) (Work, error) { return m[id].Work, nil }

func (m memory) Write(put []Entry, remove []string) error {
	for _, entry := range put {
		m[entry.ID] = entry
	}
	for _, id := range remove {
		delete(m, id)
	}
	return nil
}

func (m memory) Clear() error {
	clear(m)
	return nil
}

func entry(id string, kind Kind, updated int, text string) Entry {
	return Entry{Summary{Version: 1, ID: id, Kind: kind, Updated: int64(updated)}, Work{Text: text}}
}

func storeWith(t *testing.T, entries ...Entry) *Store {
	t.Helper()
	store := NewStore(memory{})
	for _, e := range entries {
		if err := store.Put(e); err != nil {
			t.Fatal(err)
		}
	}
	return store
}

func listed(t *testing.T, store *Store) []string {
	t.Helper()
	all, err := store.List()
	if err != nil {
		t.Fatal(err)
	}
	return ids(all, func(Summary) bool { return true })
}

func exported(t *testing.T, store *Store) string {
	t.Helper()
	archive, err := store.Export()
	if err != nil {
		t.Fatal(err)
	}
	file, err := json.Marshal(archive)
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestOlderStateDoesNotOverwriteNewer(t *testing.T) {
	store := storeWith(t, entry("a", Draft, 2, "new"), entry("a", Draft, 1, "old"))
	if got, err := store.Get("a"); err != nil || got.Work.Text != "new" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestLimitDropsOnlyTheOldestOfOneKind(t *testing.T) {
	entries := []Entry{entry("named", Named, 0, "n"), entry("draft", Draft, 0, "d")}
	for i := 1; i <= recentLimit+1; i++ {
		entries = append(entries, entry(fmt.Sprint("link", i), Opened, i, fmt.Sprint(i)))
	}
	got := listed(t, storeWith(t, entries...))
	if len(got) != recentLimit+2 || !slices.Equal(got[recentLimit-1:], []string{"link2", "draft", "named"}) {
		t.Errorf("kept %v", got)
	}
}

func TestReloadingALinkPushesOutNoOther(t *testing.T) {
	entries := []Entry{entry("other", Opened, 0, "other")}
	for i := 1; i <= recentLimit; i++ {
		entries = append(entries, entry(fmt.Sprint("reload", i), Opened, i, "same"))
	}
	if got := listed(t, storeWith(t, entries...)); !slices.Equal(got, []string{"reload50", "other"}) {
		t.Errorf("kept %v", got)
	}
}

func TestADraftThatPassesThroughAnothersTextLeavesIt(t *testing.T) {
	store := storeWith(t, entry("a", Draft, 1, "x"), entry("b", Draft, 2, "x"), entry("b", Draft, 3, "xy"))
	if got := listed(t, store); !slices.Equal(got, []string{"b", "a"}) {
		t.Errorf("kept %v", got)
	}
}

func TestRepeatsAreListedAndDeletedAsOne(t *testing.T) {
	store := storeWith(t, entry("named", Named, 1, "x"), entry("a", Draft, 2, "x"), entry("b", Draft, 3, "x"), entry("link", Opened, 4, "x"))
	if got := listed(t, store); !slices.Equal(got, []string{"b", "named"}) {
		t.Errorf("listed %v", got)
	}
	if err := store.Delete("b"); err != nil {
		t.Fatal(err)
	}
	if got := listed(t, store); !slices.Equal(got, []string{"named"}) {
		t.Errorf("left %v", got)
	}
}

func TestImportKeepsBothSidesAndCanBeRepeated(t *testing.T) {
	theirs := entry("a", Named, 2, "theirs")
	theirs.Work.Old = new("")
	theirs.Work.Options = Options{Complete: true, KueueVersion: "none", FeatureGates: map[string]bool{"A": false}}
	file := exported(t, storeWith(t, theirs))
	store := storeWith(t, entry("a", Named, 1, "ours"))

	for _, want := range []int{1, 0} {
		if added, err := store.Import(file); err != nil || added != want {
			t.Fatalf("added %d, %v; want %d", added, err, want)
		}
	}
	var works []Work
	for _, id := range listed(t, store) {
		got, _ := store.Get(id)
		works = append(works, got.Work)
	}
	if want := []Work{theirs.Work, {Text: "ours"}}; !reflect.DeepEqual(works, want) {
		t.Errorf("got %+v", works)
	}
}

func TestImportRefusesABadFileWhole(t *testing.T) {
	const head = `{"format":"jobsetcheck-saved-work","version":`
	const good = `{"version":1,"id":"a","kind":"named"}`
	for file, want := range map[string]string{
		`kind: JobSet`:                                              "not an export",
		head + `1,"entries":[` + good:                               "cut short",
		head + `3,"entries":"other"}`:                               "has version 3",
		head + `1,"entries":[{"id":7}]}`:                            "damaged",
		head + `1,"entries":[` + good + `,{"version":1,"id":"b"}]}`: "entry 2",
	} {
		store := storeWith(t)
		if _, err := store.Import(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", file, err, want)
		}
		if got := listed(t, store); len(got) > 0 {
			t.Errorf("%s: added %v", file, got)
		}
	}
}
