package job

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	batchdefaults "k8s.io/kubernetes/pkg/apis/batch/v1"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/apiserver"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kinds/job/jobcontroller"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/kueue/jobwebhook"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/workload"
	"github.com/jobsetcheck/jobsetcheck/validator/report"
)

const (
	jobTemplatePath rule.Path = "spec.jobTemplate"
	// scheduledTime stands for the minutes since 1970 that end the name of a CronJob's Job.
	scheduledTime = "xxxxxxxx"
)

// Kueue has no webhook for a CronJob. It sees each Job like any other.
var cronJobKind = &rule.Kind{
	GroupKind:   schema.GroupKind{Group: batchv1.GroupName, Kind: "CronJob"},
	Integration: workload.Integration{Framework: framework, OwnWebhook: true},
	NewView:     rule.View[batchv1.CronJob],
	Validate: func(p *rule.Pass) field.ErrorList {
		old, _ := p.InCluster().(*batchv1.CronJob)
		return apiserver.CronJob(p.View.(*batchv1.CronJob), old)
	},
	Workloads: rule.Adapter(adaptCronJob),
	Children: func(p *rule.Pass) []*rule.Object {
		if p.Readable("spec", rule.NamePath) {
			p.AddPlan(p.Workloads()[0].Plan())
		}
		return []*rule.Object{scheduledJob(p, p.View.(*batchv1.CronJob))}
	},
}

func adaptCronJob(p *rule.Pass, cron *batchv1.CronJob) workload.Workload {
	template, name := &cron.Spec.JobTemplate, p.Name+"-"+scheduledTime
	job := &batchv1.Job{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
	job.OwnerReferences = nil
	inherited := inheritedLabels(cron)
	if inherited != nil {
		job.Labels = template.Spec.Template.Labels
	}
	job.ObjectMeta = *jobwebhook.WithDefaultQueue(p, &job.ObjectMeta)
	queued := adaptAt(jobTemplatePath, name, job)
	queued.Inherited = inherited

	set := queued.PodSets[0]
	set.Wrapper = &workload.Wrapper{Meta: &template.ObjectMeta, MetaPath: queued.MetaPath, Home: workload.OnJob, Name: "the Job template"}
	set.Names = func() workload.Names {
		names := workload.Names{Own: p.Name, Replicas: report.Names{First: name, Last: name}}
		if set.Count() > 0 {
			names.Pods = report.Names{First: jobcontroller.PodName(name, &job.Spec, 0), Last: jobcontroller.PodName(name, &job.Spec, jobcontroller.LastIndex(&job.Spec))}
		}
		return names
	}
	return workload.Workload{
		Meta: &cron.ObjectMeta, MetaPath: "metadata", ManagedElsewhere: queued.ManagedElsewhere,
		PodSets: []workload.PodSet{set}, QueuedAs: []workload.Workload{queued},
	}
}

// inheritedLabels returns the places of the labels that a Job takes from its Pod template, as it does if it has none of its own.
func inheritedLabels(cron *batchv1.CronJob) map[string]rule.Path {
	if len(cron.Spec.JobTemplate.Labels) > 0 {
		return nil
	}
	places := map[string]rule.Path{}
	for key := range cron.Spec.JobTemplate.Spec.Template.Labels {
		places[key] = jobTemplatePath.Join(templateLabels).Key(key)
	}
	return places
}

// scheduledJob is the Job of one run.
func scheduledJob(p *rule.Pass, cron *batchv1.CronJob) *rule.Object {
	template, inherited := cron.Spec.JobTemplate.DeepCopy(), inheritedLabels(cron)
	job := &batchv1.Job{Spec: template.Spec, ObjectMeta: metav1.ObjectMeta{
		Name: p.Name + "-" + scheduledTime, Namespace: p.Namespace, Labels: template.Labels, Annotations: template.Annotations,
		OwnerReferences: apiserver.ControlledBy(p.Object),
	}}
	return p.Derive(Kind, job.Name, job, func(path rule.Path) rule.Path {
		switch {
		case path.Is(rule.NamePath), path.Is(rule.NamespacePath):
			return path
		case path.Parent().Is(jobLabels) && inherited[path.Last()] != "":
			return inherited[path.Last()]
		}
		return jobTemplatePath.Join(path)
	})
}

// inJobs is rule.Reword for Jobs, and for a CronJob's Job template, which the server holds to the same rules.
func inJobs(reword func(*rule.Pass, *batchv1.Job, rule.Problem) bool) func(*rule.Pass, rule.Problem) bool {
	return func(p *rule.Pass, problem rule.Problem) bool {
		path, inTemplate := problem.Path.Below(jobTemplatePath)
		if cron, isCronJob := p.View.(*batchv1.CronJob); isCronJob && inTemplate {
			p, problem.Path = p.On(scheduledJob(p, cron)), path
			batchdefaults.SetDefaults_Job(p.View.(*batchv1.Job))
			// A typed Job always converts.
			p.Value, _ = runtime.DefaultUnstructuredConverter.ToUnstructured(p.View)
		}
		return rule.Reword(reword)(p, problem)
	}
}
