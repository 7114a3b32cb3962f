package plane

import (
	"maps"
	"slices"
)

// configuration returns a manager's Configuration. For one that has none, it says only whether it reconciles.
func (p *Plane) configuration(m *manager, settings Settings, acts bool) Object {
	if m.configuration == "" {
		return Object{"reconcile": acts}
	}
	config, gates := Object{"apiVersion": m.configuration}, Object{}
	if m.Name == Kueue {
		maps.Copy(config, settings.Kueue)
		config["integrations"] = p.integrations(settings.Kueue)
		maps.Copy(gates, Child(config, "featureGates"))
		gates["VisibilityOnDemand"] = false // Its server listens on a fixed port.
	}
	for name, on := range settings.Gates {
		if _, own := m.release.Gates()[name]; own {
			gates[name] = on
		}
	}
	if len(gates) > 0 {
		config["featureGates"] = gates
	}
	webhook := Object{"host": "127.0.0.1", "port": m.webhook.Port}
	maps.Copy(config, Object{
		"kind":             "Configuration",
		"clientConnection": Object{"qps": 500, "burst": 500},
		"health":           Object{"healthProbeBindAddress": "0"},
		"metrics":          Object{"bindAddress": "0"},
		"leaderElection": Object{
			"leaderElect": !acts, "resourceName": heldLease, "resourceNamespace": "default", "resourceLock": "leases",
			"leaseDuration": "60s", "renewDeadline": "30s", "retryPeriod": "10s",
		},
		"webhook": webhook,
	})
	if m.Name == "trainer" {
		config["certManagement"] = Object{"enable": false}
	} else {
		config["internalCertManagement"], webhook["certDir"] = Object{"enable": false}, p.path(servingCerts)
	}
	delete(config, "pprofBindAddress")
	return config
}

// integrations turns on every framework that has its CRD here, or those of them that a Configuration lists.
func (p *Plane) integrations(configuration Object) Object {
	available := []any{"batch/job"}
	if len(p.others) > 0 {
		available = append(available, "pod", "deployment", "statefulset")
	}
	for _, m := range p.managers {
		for _, framework := range m.frameworks {
			available = append(available, m.Group+"/"+framework)
		}
	}
	listed, chosen := Field(configuration, "integrations", "frameworks").([]any)
	return Object{"frameworks": slices.DeleteFunc(available, func(name any) bool { return chosen && !slices.Contains(listed, name) })}
}
