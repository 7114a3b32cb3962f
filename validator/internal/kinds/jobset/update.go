package jobset

import (
	"slices"
	"strings"

	"k8s.io/utils/ptr"
	jobsetapi "sigs.k8s.io/jobset/api/jobset/v1alpha2"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/manifest"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/need"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// mutableWhileSuspended is what may change in a replicated job while its JobSet is suspended, or is being suspended or resumed.
var mutableWhileSuspended = []rule.Path{
	"template.spec.template.metadata.annotations", "template.spec.template.metadata.labels",
	"template.spec.template.spec.nodeSelector", "template.spec.template.spec.tolerations", "template.spec.template.spec.schedulingGates",
}

const (
	suspendPath     rule.Path = "spec.suspend"
	parallelismPath rule.Path = "template.spec.parallelism"
	completionsPath rule.Path = "template.spec.completions"
	recreate                  = "Delete the JobSet and create it again."
)

var replicatedJobsImmutable = &rule.Rule{
	ID:       "replicated-jobs-immutable",
	Stage:    rule.Apply,
	Summary:  "An update changes a replicated job, which is fixed but for a few scheduling fields while the JobSet is suspended.",
	Advice:   "Delete the JobSet and create it again; for a Pod's labels, annotations, nodeSelector, tolerations or schedulingGates, suspend it.",
	Explains: []string{"spec.replicatedJobs: Invalid value: * field is immutable", `"replicas":*}]: field is immutable`},
	Check: rule.OnUpdate(func(p *rule.Pass, old, js *jobsetapi.JobSet) {
		checkSameJobs(p, old, js)
		suspended := ptr.Deref(old.Spec.Suspend, false) || ptr.Deref(js.Spec.Suspend, false)
		admitted := p.Old.Stored && old.Labels[kueue.QueueLabel] != "" && p.Input.Cluster.Of(release.Kueue).Installed()
		var undone []jobChange
		for _, change := range jobChanges(p, old, js) {
			path, job := jobPath(change.newIndex).Join(change.Path), &js.Spec.ReplicatedJobs[change.newIndex]
			mutable := slices.ContainsFunc(mutableWhileSuspended, change.Path.Within)
			resizes := isIndexed(job) && (change.Path == parallelismPath || change.Path == completionsPath)
			if mutable && suspended && !p.Old.Stored && !p.Old.Wrote(suspendPath) && !p.Wrote(suspendPath) {
				p.Needs(need.Old("JobSet", rule.NamespacePath.Text(p.Text.Value), p.Name))
				p.NotCheckedf(path, "The JobSet was taken as still waiting in its queue. Once Kueue has started it, this change is refused; "+
					"give \"kubectl get -o yaml\" as the old object to be sure.")
			}
			if mutable && suspended || resizes && p.Input.Cluster.Gate(gateElastic) || change.dropsDefault() {
				continue
			}
			if mutable && admitted && change.New == nil && p.Readable(path) {
				undone = append(undone, change)
				continue
			}
			was := jobPath(change.oldIndex).Join(change.Path)
			f := p.Errorf(path, "%s cannot %s (%s)", change.subject(), change.verb(), change.before()).DependsOn(path).See(p.Old, was, "before the update")
			f.Dropped = f.Dropped || !p.Old.Readable(was)
			switch {
			case mutable:
				f.Message += ` while the JobSet runs. Suspending would allow it: add "suspend: true" to this update, and resume with the next.`
				f.Fix("Suspend the JobSet", manifest.Set(suspendPath, true))
			case resizes && p.Input.Cluster.HasGate(gateElastic):
				f.Message += " without the " + gateElastic + " gate. " + recreate
				f.Offer(release.SwitchGate(gateElastic, true))
			default:
				f.Message += ", even while suspended. " + recreate
			}
		}
		if len(undone) > 0 {
			reportUndoneAdmission(p, undone)
		}
	}),
}

// reportUndoneAdmission reports as one mistake all that a file would remove from the Pod templates of a JobSet that Kueue has started.
func reportUndoneAdmission(p *rule.Pass, undone []jobChange) {
	first, others := undone[0], ""
	if len(undone) > 1 {
		others = " and " + phrase.Count(len(undone)-1, "other field")
	}
	p.Errorf(jobPath(first.newIndex).Join(first.Path), "This file lacks %s%s of the running JobSet's Pod templates, and they cannot change while it runs. "+
		"Kueue adds such fields on admission, and kubectl apply replaces all the replicated jobs. "+
		"Use kubectl patch or kubectl edit, or delete the JobSet and create it again.",
		first.subject(), others).See(p.Old, jobPath(first.oldIndex).Join(first.Path), "before the update")
}

// checkSameJobs reports replicated jobs that are added, removed or moved.
func checkSameJobs(p *rule.Pass, old, js *jobsetapi.JobSet) {
	if !namesReadable(p, js) || !namesReadable(p.On(p.Old), old) {
		return
	}
	indices, continued := predecessors(old, js), map[int]bool{}
	for i, was := range indices {
		if was < 0 || continued[was] {
			p.Errorf(jobPath(i).Child("name"), "The replicated job %s cannot be added, even while suspended. %s", phrase.Value(js.Spec.ReplicatedJobs[i].Name), recreate)
		}
		continued[was] = true
	}
	for was, name := range jobNames(old) {
		if !continued[was] {
			p.Errorf(replicatedJobsPath, "The replicated job %s cannot be removed, even while suspended. %s", phrase.Value(name), recreate).
				See(p.Old, jobPath(was).Child("name"), "before the update")
		}
	}
	if !slices.IsSorted(slices.DeleteFunc(indices, func(was int) bool { return was < 0 })) {
		p.Errorf(replicatedJobsPath, "The order of the replicated jobs cannot change (was %s). Restore it.", phrase.And(phrase.Quoted(jobNames(old)))).
			See(p.Old, replicatedJobsPath, "before the update")
	}
}

// subject names a changed field shortly: "image", "nodeSelector[disk]", "env[0].value".
func (c jobChange) subject() string {
	parent, last := c.Path.Split()
	switch name := parent.Name(); {
	case slices.Contains([]string{"labels", "annotations", "nodeSelector", "requests", "limits"}, name):
		return name + "[" + last + "]"
	case strings.HasSuffix(name, "]") && !strings.HasPrefix(name, "containers["):
		return name + "." + last
	}
	return c.Path.Name()
}

func (c jobChange) verb() string {
	switch {
	case c.New == nil:
		return "be removed"
	case c.oldItems() > 0:
		return "gain or lose items"
	}
	return "change"
}

func (c jobChange) before() string {
	if count := c.oldItems(); count > 0 {
		return "had " + phrase.Count(count, "item")
	}
	return phrase.Was(c.Old)
}

// oldItems is the old length of a list of maps, which is too long to quote, and 0 for any other value.
func (c jobChange) oldItems() int {
	if items, _ := c.Old.([]any); len(items) > 0 {
		if _, isMap := items[0].(map[string]any); isMap {
			return len(items)
		}
	}
	return 0
}
