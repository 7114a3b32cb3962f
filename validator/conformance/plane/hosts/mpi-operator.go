//go:build ignore

// This runs mpi-operator's reconciler. Its own command listens on a fixed port, on every address.
package main

import (
	"context"
	"log"
	"os"

	"github.com/kubeflow/mpi-operator/cmd/mpi-operator/app/options"
	api "github.com/kubeflow/mpi-operator/pkg/apis/kubeflow/v2beta1"
	"github.com/kubeflow/mpi-operator/pkg/client/clientset/versioned"
	"github.com/kubeflow/mpi-operator/pkg/client/informers/externalversions"
	"github.com/kubeflow/mpi-operator/pkg/controller"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
)

func main() {
	ctx := context.Background()
	check(api.AddToScheme(scheme.Scheme))
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	check(err)
	config.QPS = -1
	kube, mpi := kubernetes.NewForConfigOrDie(config), versioned.NewForConfigOrDie(config)
	builtIn, own := informers.NewSharedInformerFactory(kube, 0), externalversions.NewSharedInformerFactory(mpi, 0)
	core := builtIn.Core().V1()
	reconciler, err := controller.NewMPIJobController(ctx, kube, mpi, nil, nil,
		core.ConfigMaps(), core.Secrets(), core.Services(), builtIn.Batch().V1().Jobs(), core.Pods(), builtIn.Scheduling().V1().PriorityClasses(),
		own.Kubeflow().V2beta1().MPIJobs(), &options.ServerOption{ControllerRateLimit: 10, ControllerBurst: 100})
	check(err)
	builtIn.Start(ctx.Done())
	own.Start(ctx.Done())
	check(reconciler.Run(2, ctx.Done()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
