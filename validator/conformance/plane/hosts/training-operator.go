//go:build ignore

// This runs training-operator's webhooks and reconcilers. Its own command insists on a certificate of its own making, in a fixed folder.
package main

import (
	"flag"
	"log"

	kubeflowv1 "github.com/kubeflow/training-operator/pkg/apis/kubeflow.org/v1"
	"github.com/kubeflow/training-operator/pkg/config"
	controllers "github.com/kubeflow/training-operator/pkg/controller.v1"
	"github.com/kubeflow/training-operator/pkg/controller.v1/common"
	"github.com/kubeflow/training-operator/pkg/webhooks"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
)

func main() {
	port, reconcile := flag.Int("webhook-port", 0, ""), flag.Bool("reconcile", false, "")
	flag.Parse()
	ctrl.SetLogger(zap.New())
	config.Config.PyTorchInitContainerImage = config.PyTorchInitContainerImageDefault
	config.Config.PyTorchInitContainerMaxTries = config.PyTorchInitContainerMaxTriesDefault
	check(kubeflowv1.AddToScheme(scheme.Scheme))
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics: metrics.Options{BindAddress: "0"}, WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: *port}),
	})
	check(err)
	for _, kind := range []string{kubeflowv1.PyTorchJobKind, kubeflowv1.TFJobKind, kubeflowv1.JAXJobKind, kubeflowv1.PaddleJobKind, kubeflowv1.XGBoostJobKind} {
		check(webhooks.SupportedSchemeWebhook[kind](manager))
		if *reconcile {
			check(controllers.SupportedSchemeReconciler[kind](manager, common.GenNonGangSchedulerSetupFunc(), 2))
		}
	}
	check(manager.Start(ctrl.SetupSignalHandler()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
