//go:build ignore

// This runs AppWrapper's webhook and reconciler. Its own command listens on a fixed port, on every address.
package main

import (
	"flag"
	"log"

	api "github.com/project-codeflare/appwrapper/api/v1beta2"
	"github.com/project-codeflare/appwrapper/pkg/config"
	"github.com/project-codeflare/appwrapper/pkg/controller"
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
	check(api.AddToScheme(scheme.Scheme))
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics: metrics.Options{BindAddress: "0"}, WebhookServer: webhook.NewServer(webhook.Options{Host: "127.0.0.1", Port: *port}),
	})
	check(err)
	settings := config.NewAppWrapperConfig()
	check(controller.SetupWebhooks(manager, settings))
	if *reconcile {
		check(controller.SetupControllers(manager, settings))
	}
	check(manager.Start(ctrl.SetupSignalHandler()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
