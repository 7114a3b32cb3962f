package plane

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// ErrExited marks a program of the control plane that ended by itself.
var ErrExited = errors.New("exited")

// process is a running program and what it has logged.
type process struct {
	command *exec.Cmd
	done    chan struct{}

	mu   sync.Mutex
	tail []string
	// failures holds each distinct error of a reconciler, by the namespace of its object.
	failures map[string][]string
}

func (p *Plane) start(program string, args ...string) (*process, error) {
	started := &process{command: exec.Command(program, args...), done: make(chan struct{}), failures: map[string][]string{}}
	started.command.Env = append(os.Environ(), "KUBECONFIG="+p.path("kubeconfig"), "TMPDIR="+p.dir, "GOGC=300")
	// However the harness ends, nothing outlives it.
	started.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	logged, err := started.command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := started.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		started.read(logged)
		_ = started.command.Wait() // The tail of the log says more than the exit code.
		close(started.done)
	}()
	return started, nil
}

func (p *process) read(logged io.Reader) {
	for lines := bufio.NewReader(logged); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		var entry struct{ Namespace, Error string }
		failed := strings.Contains(line, `"Reconciler error"`) && json.Unmarshal([]byte(line), &entry) == nil
		p.mu.Lock()
		p.tail = append(p.tail[max(0, len(p.tail)-4):], line)
		if failed && !slices.Contains(p.failures[entry.Namespace], entry.Error) {
			p.failures[entry.Namespace] = append(p.failures[entry.Namespace], entry.Error)
		}
		p.mu.Unlock()
	}
}

// check returns an error once the process has ended. A nil process was never started.
func (p *process) check() error {
	if p == nil {
		return nil
	}
	select {
	case <-p.done:
		return fmt.Errorf("%s %w:\n%s", filepath.Base(p.command.Path), ErrExited, strings.Join(p.tail, ""))
	default:
		return nil
	}
}

func (p *process) stop() {
	if p != nil {
		_ = p.command.Process.Kill() // It fails only if the process has ended already.
		<-p.done
	}
}

// freeAddresses returns distinct loopback addresses that nothing listens on.
func freeAddresses(count int) ([]*net.TCPAddr, error) {
	var addresses []*net.TCPAddr
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		addresses = append(addresses, listener.Addr().(*net.TCPAddr))
	}
	return addresses, nil
}
