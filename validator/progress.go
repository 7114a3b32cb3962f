package validator

import "sync"

// progressMeter adds up the bytes that several goroutines have read.
type progressMeter struct {
	tell        func(done, total int)
	lock        sync.Mutex
	done, total int
	percent     int
}

func (m *progressMeter) add(bytes int) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.done = min(m.done+bytes, m.total)
	if percent := m.done / max(1, m.total/100); percent > m.percent {
		m.percent = percent
		m.tell(m.done, m.total)
	}
}
