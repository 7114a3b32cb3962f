package ray

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/jobsetcheck/jobsetcheck/validator/internal/phrase"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/rule"
)

// object is any of the three kinds.
type object interface {
	// cluster returns the cluster that the object runs. Its spec is nil for a RayJob that has none.
	cluster() cluster
	manager() *string
}

type rayCluster struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              clusterSpec `json:"spec"`
}

func (c *rayCluster) cluster() cluster { return cluster{&c.Spec, "spec", &c.ObjectMeta} }
func (c *rayCluster) manager() *string { return c.Spec.ManagedBy }

type rayJob struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Cluster              *clusterSpec            `json:"rayClusterSpec,omitempty"`
		ClusterSelector      map[string]string       `json:"clusterSelector,omitempty"`
		SubmissionMode       string                  `json:"submissionMode,omitempty"`
		SubmitterPodTemplate *corev1.PodTemplateSpec `json:"submitterPodTemplate,omitempty"`
		SubmitterConfig      *struct {
			BackoffLimit *int32 `json:"backoffLimit,omitempty"`
		} `json:"submitterConfig,omitempty"`
		RuntimeEnvYAML           string            `json:"runtimeEnvYAML,omitempty"`
		ActiveDeadlineSeconds    *int32            `json:"activeDeadlineSeconds,omitempty"`
		BackoffLimit             *int32            `json:"backoffLimit,omitempty"`
		TTLSecondsAfterFinished  int32             `json:"ttlSecondsAfterFinished,omitempty"`
		ShutdownAfterJobFinishes bool              `json:"shutdownAfterJobFinishes,omitempty"`
		DeletionStrategy         *deletionStrategy `json:"deletionStrategy,omitempty"`
		Suspend                  bool              `json:"suspend,omitempty"`
		ManagedBy                *string           `json:"managedBy,omitempty"`
	} `json:"spec"`
}

func (j *rayJob) cluster() cluster { return cluster{j.Spec.Cluster, jobClusterPath, &j.ObjectMeta} }
func (j *rayJob) manager() *string { return j.Spec.ManagedBy }

// selects reports whether the job runs on a cluster that exists.
func (j *rayJob) selects() bool { return len(j.Spec.ClusterSelector) > 0 }

// submitsByJob holds for the default mode too, which v1alpha1 does not spell out.
func (j *rayJob) submitsByJob() bool {
	return j.Spec.SubmissionMode == "" || j.Spec.SubmissionMode == jobMode
}

const (
	jobClusterPath rule.Path = "spec.rayClusterSpec"
	selectorPath   rule.Path = "spec.clusterSelector"
	modePath       rule.Path = "spec.submissionMode"
	submitterPath  rule.Path = "spec.submitterPodTemplate"
	shutdownPath   rule.Path = "spec.shutdownAfterJobFinishes"
	suspendPath    rule.Path = "spec.suspend"
)

// The ways in which a RayJob's work reaches its cluster.
const (
	jobMode         = "K8sJobMode"
	httpMode        = "HTTPMode"
	interactiveMode = "InteractiveMode"
	sidecarMode     = "SidecarMode"
)

type deletionStrategy struct {
	OnSuccess *deletionPolicy `json:"onSuccess,omitempty"`
	OnFailure *deletionPolicy `json:"onFailure,omitempty"`
	Rules     []struct {
		deletionPolicy
		Condition struct {
			JobStatus           string `json:"jobStatus,omitempty"`
			JobDeploymentStatus string `json:"jobDeploymentStatus,omitempty"`
			TTLSeconds          int32  `json:"ttlSeconds,omitempty"`
		} `json:"condition"`
	} `json:"deletionRules,omitempty"`
}

type deletionPolicy struct {
	Policy string `json:"policy,omitempty"`
}

type rayService struct {
	metav1.ObjectMeta `json:"metadata"`
	Spec              struct {
		Cluster         clusterSpec `json:"rayClusterConfig"`
		ManagedBy       *string     `json:"managedBy,omitempty"`
		UpgradeStrategy *struct {
			Type    *string `json:"type,omitempty"`
			Options *struct {
				MaxSurgePercent  *int32 `json:"maxSurgePercent,omitempty"`
				StepSizePercent  *int32 `json:"stepSizePercent,omitempty"`
				IntervalSeconds  *int32 `json:"intervalSeconds,omitempty"`
				GatewayClassName string `json:"gatewayClassName,omitempty"`
			} `json:"clusterUpgradeOptions,omitempty"`
		} `json:"upgradeStrategy,omitempty"`
	} `json:"spec"`
}

func (s *rayService) cluster() cluster {
	return cluster{&s.Spec.Cluster, "spec.rayClusterConfig", &s.ObjectMeta}
}
func (s *rayService) manager() *string { return s.Spec.ManagedBy }

type clusterSpec struct {
	Head struct {
		groupSpec
		Service     *corev1.Service    `json:"headService,omitempty"`
		ServiceType corev1.ServiceType `json:"serviceType,omitempty"`
	} `json:"headGroupSpec"`
	Workers []workerSpec `json:"workerGroupSpecs,omitempty"`

	RayVersion        string             `json:"rayVersion,omitempty"`
	Suspend           bool               `json:"suspend,omitempty"`
	ManagedBy         *string            `json:"managedBy,omitempty"`
	Autoscaling       bool               `json:"enableInTreeAutoscaling,omitempty"`
	AutoscalerOptions *autoscalerOptions `json:"autoscalerOptions,omitempty"`
	FaultTolerance    *struct{}          `json:"gcsFaultToleranceOptions,omitempty"`
	Auth              *struct {
		Mode       string `json:"mode,omitempty"`
		ByCluster  bool   `json:"enableK8sTokenAuth,omitempty"`
		SecretName string `json:"secretName,omitempty"`
	} `json:"authOptions,omitempty"`
	UpgradeStrategy *struct {
		Type string `json:"type,omitempty"`
	} `json:"upgradeStrategy,omitempty"`
}

// groupSpec is what the head has in common with a worker group.
type groupSpec struct {
	Template corev1.PodTemplateSpec `json:"template"`
	// KubeRay's own type always writes StartParams, as null if there are none. So does a webhook's patch.
	StartParams map[string]string `json:"rayStartParams"`
	Resources   map[string]string `json:"resources,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
}

type workerSpec struct {
	groupSpec
	Name               string `json:"groupName,omitempty"`
	Replicas           *int32 `json:"replicas,omitempty"`
	MinReplicas        int32  `json:"minReplicas,omitempty"`
	MaxReplicas        *int32 `json:"maxReplicas,omitempty"`
	NumOfHosts         int32  `json:"numOfHosts,omitempty"`
	IdleTimeoutSeconds *int32 `json:"idleTimeoutSeconds,omitempty"`
	Suspend            bool   `json:"suspend,omitempty"`
}

// counted is the number of replicas that Kueue reserves quota for.
func (w *workerSpec) counted() int32 { return ptr.Deref(w.Replicas, 1) }

func (w *workerSpec) most() int32 { return ptr.Deref(w.MaxReplicas, math.MaxInt32) }

// created is the number of replicas that KubeRay starts with.
func (w *workerSpec) created() int32 {
	if w.Suspend {
		return 0
	}
	return max(w.MinReplicas, min(ptr.Deref(w.Replicas, 0), w.most()))
}

type autoscalerOptions struct {
	Resources          *corev1.ResourceRequirements `json:"resources,omitempty"`
	Image              string                       `json:"image,omitempty"`
	ImagePullPolicy    corev1.PullPolicy            `json:"imagePullPolicy,omitempty"`
	SecurityContext    *corev1.SecurityContext      `json:"securityContext,omitempty"`
	Env                []corev1.EnvVar              `json:"env,omitempty"`
	EnvFrom            []corev1.EnvFromSource       `json:"envFrom,omitempty"`
	VolumeMounts       []corev1.VolumeMount         `json:"volumeMounts,omitempty"`
	IdleTimeoutSeconds *int32                       `json:"idleTimeoutSeconds,omitempty"`
	Version            string                       `json:"version,omitempty"`
}

// A cluster is a spec with its place in an object, and that object's metadata.
type cluster struct {
	*clusterSpec
	path rule.Path
	meta *metav1.ObjectMeta
}

const faultToleranceAnnotation = "ray.io/ft-enabled"

func (c cluster) headPath() rule.Path        { return c.path.Child("headGroupSpec") }
func (c cluster) workersPath() rule.Path     { return c.path.Child("workerGroupSpecs") }
func (c cluster) autoscalingPath() rule.Path { return c.path.Child("enableInTreeAutoscaling") }
func (c cluster) optionsPath() rule.Path     { return c.path.Child("autoscalerOptions") }

func (c cluster) options() autoscalerOptions {
	return ptr.Deref(c.AutoscalerOptions, autoscalerOptions{})
}

func (c cluster) faultTolerant() bool {
	return c.FaultTolerance != nil || strings.EqualFold(c.meta.Annotations[faultToleranceAnnotation], "true")
}

func (c cluster) authenticatesByCluster() bool { return c.Auth != nil && c.Auth.ByCluster }

// headVariable returns a variable of the head's Ray container, which is its first, and its path. The path is empty if there is none.
func (c cluster) headVariable(name string) (value string, path rule.Path) {
	containers := c.Head.Template.Spec.Containers
	if len(containers) == 0 {
		return "", ""
	}
	if i := slices.IndexFunc(containers[0].Env, func(v corev1.EnvVar) bool { return v.Name == name }); i >= 0 {
		return containers[0].Env[i].Value, c.headPath().Join("template.spec.containers[0].env").Index(i)
	}
	return "", ""
}

// A member is the head or a worker group.
type member struct {
	*groupSpec
	path rule.Path
	// name is what a message calls it.
	name string
}

func (c cluster) members() []member {
	members := []member{{&c.Head.groupSpec, c.headPath(), "the head"}}
	for i := range c.Workers {
		members = append(members, member{&c.Workers[i].groupSpec, c.workersPath().Index(i), c.Workers[i].title()})
	}
	return members
}

func (w *workerSpec) title() string { return "the worker group " + phrase.Value(w.Name) }
