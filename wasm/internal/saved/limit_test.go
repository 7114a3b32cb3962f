package saved

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

// drafts returns as many drafts as the limit allows, newer than any with a time below 100.
func drafts(text func(i int) string) []Entry {
	var entries []Entry
	for i := range recentLimit {
		entries = append(entries, entry(fmt.Sprint("draft", i), Draft, 100+i, text(i)))
	}
	return entries
}

func distinct(i int) string { return fmt.Sprint(i) }

func TestHiddenRepeatsPushOutNoDraft(t *testing.T) {
	store := storeWith(t, append([]Entry{entry("mine", Draft, 1, "mine")}, drafts(func(int) string { return "same" })...)...)
	if got := listed(t, store); !slices.Equal(got, []string{"draft49", "mine"}) {
		t.Errorf("kept %v", got)
	}
}

func TestADraftInUseOutlivesTheLimit(t *testing.T) {
	store := storeWith(t, entry("live", Draft, 1, "live"), entry("left", Draft, 2, "left"))
	for _, draft := range drafts(distinct) {
		if err := store.Put(draft, "live"); err != nil {
			t.Fatal(err)
		}
	}
	if got := listed(t, store); !slices.Equal(got[recentLimit:], []string{"live"}) {
		t.Errorf("kept %v", got)
	}
}

func TestImportedDraftsStandOutsideTheLimit(t *testing.T) {
	store := storeWith(t, entry("mine", Draft, 1, "mine"))
	if _, err := store.Import(exported(t, storeWith(t, drafts(distinct)...))); err != nil {
		t.Fatal(err)
	}
	if err := store.Put(entry("next", Draft, 200, "next")); err != nil {
		t.Fatal(err)
	}
	if got := listed(t, store); len(got) != recentLimit+2 {
		t.Errorf("kept %v", got)
	}
}

func TestOrderOutranksTheClock(t *testing.T) {
	later := entry("a", Draft, 1, "later")
	later.Order = 11
	store := storeWith(t, entry("a", Draft, 9, "earlier"), entry("b", Draft, 10, "other"), later)
	if got, err := store.Get("a"); err != nil || got.Work.Text != "later" || listed(t, store)[0] != "a" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAnExportIsVersion2OnlyIfItHoldsFiles(t *testing.T) {
	tabs := entry("tabs", Named, 2, "")
	tabs.Version, tabs.Work.Files, tabs.Work.OldFiles = 2, []File{{"a.json", "{}"}, {"q/b.yaml", "b"}}, []File{{"", "old"}}
	for version, store := range map[int]*Store{1: storeWith(t, entry("a", Named, 1, "x")), 2: storeWith(t, tabs)} {
		if archive, err := store.Export(); err != nil || archive.Version != version {
			t.Errorf("version %d, %v; want %d", archive.Version, err, version)
		}
	}
	store := storeWith(t)
	if _, err := store.Import(exported(t, storeWith(t, tabs))); err != nil {
		t.Fatal(err)
	}
	if got, err := store.Get("tabs"); err != nil || !reflect.DeepEqual(got.Work, tabs.Work) {
		t.Errorf("got %+v, %v", got, err)
	}
}
