package topology

import (
	"fmt"
	"math/rand/v2"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/scheduler/quota"
)

const gpu corev1.ResourceName = "nvidia.com/gpu"

func randomNodes(r *rand.Rand) []*corev1.Node {
	nodes := make([]*corev1.Node, 1+r.IntN(8))
	for i := range nodes {
		nodes[i] = &corev1.Node{}
		nodes[i].Labels = map[string]string{"rack": fmt.Sprint(r.IntN(3)), corev1.LabelHostname: fmt.Sprint(i)}
		nodes[i].Status.Allocatable = corev1.ResourceList{gpu: *resource.NewQuantity(r.Int64N(9), resource.DecimalSI)}
	}
	return nodes
}

// TestPlacementFitsWhenThereIsRoom counts the room by rack, and checks where the Pods went.
func TestPlacementFitsWhenThereIsRoom(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 2))
	for round := range 3000 {
		nodes, each, slice := randomNodes(r), 1+r.Int64N(3), 1+r.Int64N(3)
		request := Request{
			Pod: quota.Amounts{gpu: quota.Amount(each)}, Count: slice * (1 + r.Int64N(4)), Mode: Mode(r.IntN(3)),
			Slices: []Slice{{Level: 0, Size: slice}}, FillSmallest: r.IntN(2) == 0, Excludes: func(*corev1.Node) Exclusion { return Exclusion{} },
		}
		byRack := map[string]int64{}
		for _, node := range nodes {
			byRack[node.Labels["rack"]] += node.Status.Allocatable.Name(gpu, resource.DecimalSI).Value() / each
		}
		var room int64
		for _, pods := range byRack {
			if pods = pods / slice * slice; request.Mode == Required {
				room = max(room, pods)
			} else {
				room += pods
			}
		}

		used := Usage{}
		if shortfall := NewTree([]string{"rack", corev1.LabelHostname}, nodes).Place(request, Occupancy{}, used); shortfall != nil {
			if room >= request.Count || shortfall.Pods != room || len(used) > 0 {
				t.Fatalf("round %d: room for %d of %d Pods, yet %+v with usage %v", round, room, request.Count, shortfall, used)
			}
			continue
		}
		placed, total := map[string]int64{}, int64(0)
		for _, node := range nodes {
			taken := int64(used[node.Labels[corev1.LabelHostname]][gpu])
			if taken > node.Status.Allocatable.Name(gpu, resource.DecimalSI).Value() {
				t.Fatalf("round %d: a Node is overfull with %d", round, taken)
			}
			placed[node.Labels["rack"]] += taken / each
			total += taken / each
		}
		for rack, pods := range placed {
			if total != request.Count || pods%slice != 0 || request.Mode == Required && pods != 0 && pods != total {
				t.Fatalf("round %d: rack %s has %d of %d Pods placed for %+v", round, rack, pods, total, request)
			}
		}
	}
}
