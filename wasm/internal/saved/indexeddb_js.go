package saved

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"syscall/js"

	"github.com/hack-pad/go-indexeddb/idb"
)

// Both object stores map an entry's id to a JSON string.
const (
	databaseName = "jobsetcheck"
	summaryStore = "summaries"
	workStore    = "work"
)

// IndexedDB is the browser's Database. It connects on first use.
type IndexedDB struct {
	connection *idb.Database
}

// Summaries reads every summary.
func (d *IndexedDB) Summaries() ([]Summary, error) {
	var all []Summary
	err := d.transact(idb.TransactionReadOnly, func(summaries, _ *idb.ObjectStore) error {
		request, err := summaries.OpenCursor(idb.CursorNext)
		if err != nil {
			return err
		}
		return request.Iter(context.Background(), func(cursor *idb.CursorWithValue) error {
			value, err := cursor.Value()
			// One unreadable record must not hide the others.
			if summary := (Summary{}); err == nil && json.Unmarshal([]byte(value.String()), &summary) == nil {
				all = append(all, summary)
			}
			return err
		})
	})
	return all, err
}

// Work reads one entry's work.
func (d *IndexedDB) Work(id string) (Work, error) {
	var work Work
	err := d.transact(idb.TransactionReadOnly, func(_, works *idb.ObjectStore) error {
		request, err := works.Get(js.ValueOf(id))
		if err != nil {
			return err
		}
		value, err := request.Await(context.Background())
		if err != nil {
			return err
		}
		if value.IsUndefined() {
			return errGone
		}
		return json.Unmarshal([]byte(value.String()), &work)
	})
	return work, err
}

// Write puts and removes entries in one transaction.
func (d *IndexedDB) Write(put []Entry, remove []string) error {
	return d.transact(idb.TransactionReadWrite, func(summaries, works *idb.ObjectStore) error {
		var errs []error
		for _, entry := range put {
			errs = append(errs, putJSON(summaries, entry.ID, entry.Summary), putJSON(works, entry.ID, entry.Work))
		}
		for _, id := range remove {
			errs = append(errs, sent(summaries.Delete(js.ValueOf(id))), sent(works.Delete(js.ValueOf(id))))
		}
		return cmp.Or(errs...)
	})
}

// Clear empties both object stores.
func (d *IndexedDB) Clear() error {
	return d.transact(idb.TransactionReadWrite, func(summaries, works *idb.ObjectStore) error {
		return cmp.Or(sent(summaries.Clear()), sent(works.Clear()))
	})
}

// transact runs body in a transaction and waits for its end, which is where a full disk shows.
func (d *IndexedDB) transact(mode idb.TransactionMode, body func(summaries, works *idb.ObjectStore) error) error {
	transaction, err := d.begin(mode)
	if err != nil {
		return err
	}
	summaries, summariesErr := transaction.ObjectStore(summaryStore)
	works, worksErr := transaction.ObjectStore(workStore)
	if err := cmp.Or(summariesErr, worksErr); err != nil {
		return err
	}
	if err := body(summaries, works); err != nil {
		_ = transaction.Abort() // It fails only if the transaction has ended already.
		return err
	}
	if mode == idb.TransactionReadOnly {
		return nil
	}
	// The library releases its listeners only when the context ends.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return transaction.Await(ctx)
}

// begin connects again where the browser has closed the connection, as it does when site data is cleared.
func (d *IndexedDB) begin(mode idb.TransactionMode) (*idb.Transaction, error) {
	if d.connection != nil {
		if transaction, err := d.connection.Transaction(mode, summaryStore, workStore); err == nil {
			return transaction, nil
		}
	}
	var err error
	if d.connection, err = connect(); err != nil {
		return nil, err
	}
	return d.connection.Transaction(mode, summaryStore, workStore)
}

func connect() (*idb.Database, error) {
	factory, err := globalFactory()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	request, err := factory.Open(ctx, databaseName, 1, func(database *idb.Database, _, _ uint) error {
		return cmp.Or(
			sent(database.CreateObjectStore(summaryStore, idb.ObjectStoreOptions{})),
			sent(database.CreateObjectStore(workStore, idb.ObjectStoreOptions{})),
		)
	})
	if err != nil {
		return nil, err
	}
	return request.Await(ctx)
}

// globalFactory is idb.Global for a browser that denies storage, where reading the property may throw.
// An exception in a property read would end the program; one in a call is a panic that can be recovered.
func globalFactory() (factory *idb.Factory, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("this browser does not offer IndexedDB")
		}
	}()
	return idb.WrapFactory(js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB"))
}

func putJSON(store *idb.ObjectStore, id string, value any) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return sent(store.PutKey(js.ValueOf(id), js.ValueOf(string(encoded))))
}

// sent drops a request whose outcome the transaction reports.
func sent[Request any](_ Request, err error) error { return err }
