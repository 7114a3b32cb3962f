package schema

import (
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
)

// ruleSet chooses which of a node's CEL rules to compile.
type ruleSet struct{ update, root bool }

// validatorFor assembles the API server's tree of CEL validators for a shape. Compiling is slow,
// so each node's rules are compiled once, and only when an object first has that node.
func validatorFor(n *Node, s shape, schema *structural.Structural, set ruleSet) *cel.Validator {
	var validator cel.Validator
	var own *cel.Validator
	if !holdVacuously(n, s) {
		own = n.compile(set)
	}
	if own != nil {
		validator = *own
	}
	validator.Schema = schema
	child := func(n *Node, s shape, schema *structural.Structural) *cel.Validator {
		if n == nil || s == nil {
			return nil
		}
		return validatorFor(n, s, schema, ruleSet{update: set.update, root: schema.XEmbeddedResource})
	}
	validator.Items = child(n.Items(), s[element], schema.Items)
	if n.Values() != nil {
		validator.AdditionalProperties = child(n.Values(), s[element], schema.AdditionalProperties.Structural)
	}
	validator.Properties = map[string]cel.Validator{}
	for name, property := range schema.Properties {
		if below := child(n.Field(name), s[name], &property); below != nil {
			validator.Properties[name] = *below
		}
	}
	if own == nil && validator.Items == nil && validator.AdditionalProperties == nil && len(validator.Properties) == 0 {
		return nil
	}
	return &validator
}

// startOrderRule is the only CEL rule that a plain JobSet meets, and it cannot fail without a dependsOn.
const startOrderRule = "!(has(self.startupPolicy) && self.startupPolicy.startupPolicyOrder == 'InOrder' && self.replicatedJobs.exists(x, has(x.dependsOn)))"

// holdVacuously spares most first checks the start of the CEL compiler, which is a third of their time.
func holdVacuously(n *Node, s shape) bool {
	rules := n.own.XValidations
	return len(rules) == 1 && rules[0].Rule == startOrderRule && s["replicatedJobs"][element]["dependsOn"] == nil
}

// compile returns a validator of the node's own rules, or nil if it has none.
func (n *Node) compile(set ruleSet) *cel.Validator {
	if len(n.own.XValidations) == 0 {
		return nil
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if validator, ok := n.compiled[set]; ok {
		return validator
	}
	var rules apiextensions.ValidationRules
	var text strings.Builder
	for _, r := range n.own.XValidations {
		if set.update || !strings.Contains(r.Rule, "oldSelf") || r.OptionalOldSelf != nil && *r.OptionalOldSelf {
			rules = append(rules, r)
			text.WriteString(r.Rule + " " + r.MessageExpression + " " + r.FieldPath + " ")
		}
	}
	props := mentioned(n, text.String()).props(n)
	dropRules(&props)
	props.XValidations = rules
	var validator *cel.Validator
	// validatorsFor has already found the schema structural.
	if schema, err := structural.NewStructural(&props); err == nil {
		validator = cel.NewValidator(schema, set.root, celconfig.PerCallLimit)
	}
	if n.compiled == nil {
		n.compiled = map[ruleSet]*cel.Validator{}
	}
	n.compiled[set] = validator
	return validator
}

// mentioned returns the shape of the fields that the rules' text may name: all that type checking needs.
func mentioned(n *Node, text string) shape {
	s := shape{}
	for name := range n.line.Properties {
		if escaped, _ := apiservercel.Escape(name); strings.Contains(text, name) || escaped != "" && strings.Contains(text, escaped) {
			s[name] = mentioned(n.Field(name), text)
		}
	}
	for _, child := range []*Node{n.Items(), n.Values()} {
		if child != nil {
			s[element] = mentioned(child, text)
		}
	}
	return s
}

func dropRules(props *apiextensions.JSONSchemaProps) {
	props.XValidations = nil
	for name, property := range props.Properties {
		dropRules(&property)
		props.Properties[name] = property
	}
	if props.Items != nil {
		dropRules(props.Items.Schema)
	}
	if props.AdditionalProperties != nil && props.AdditionalProperties.Schema != nil {
		dropRules(props.AdditionalProperties.Schema)
	}
}
