package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobsetcheck/jobsetcheck/validator"
	"github.com/jobsetcheck/jobsetcheck/validator/internal/release"
)

var completeManifests = cobra.FixedCompletions([]string{"yaml", "yml", "json"}, cobra.ShellCompDirectiveFilterFileExt)

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	// It fails only for a flag that the program did not define.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

func completeWith(choices []string) cobra.CompletionFunc {
	return cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
}

// completeList completes the last item of a list with commas.
func completeList(choices func() []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		earlier := typed[:strings.LastIndex(typed, ",")+1]
		var completions []string
		for _, choice := range choices() {
			if strings.HasPrefix(earlier+choice, typed) {
				completions = append(completions, earlier+choice)
			}
		}
		return completions, cobra.ShellCompDirectiveNoFileComp
	}
}

func ruleChoices() []string {
	var choices []string
	for _, r := range validator.Rules() {
		choices = append(choices, cobra.CompletionWithDesc(r.ID, r.Summary))
	}
	return choices
}

// gateChoices offers each gate of the chosen releases with the value that is not its default.
func (s *settings) gateChoices() []string {
	cluster, err := release.Choose(s.given.Versions(), nil)
	if err != nil {
		return nil
	}
	var choices []string
	for _, r := range cluster.Releases() {
		for _, name := range slices.Sorted(maps.Keys(r.Gates())) {
			if gate := r.Gates()[name]; !gate.Locked {
				choices = append(choices, cobra.CompletionWithDesc(fmt.Sprintf("%s=%t", name, !gate.Default), r.String()))
			}
		}
	}
	return choices
}
