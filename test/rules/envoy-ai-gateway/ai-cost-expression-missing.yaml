pass:
  - name: the cost has its expression
    object: &route
      apiVersion: aigateway.envoyproxy.io/v1beta1
      kind: AIGatewayRoute
      metadata: { name: chat }
      spec: { llmRequestCosts: [{ metadataKey: cost, type: CEL, cel: input_tokens + output_tokens }] }
  - name: a type that needs none
    object: { <<: *route, spec: { llmRequestCosts: [{ metadataKey: cost, type: TotalToken }] } }
fail:
  - name: no expression
    object: { <<: *route, spec: { llmRequestCosts: [{ metadataKey: cost, type: CEL }] } }
    findings: [{ at: /spec/llmRequestCosts/0/cel, message: "llmRequestCosts[0] has type: CEL but no expression" }]
  - name: an empty one in a GatewayConfig
    object:
      { <<: *route, kind: GatewayConfig, spec: { globalLLMRequestCosts: [{ metadataKey: cost, type: CEL, cel: "" }] } }
    findings:
      - { at: /spec/globalLLMRequestCosts/0/cel, message: "globalLLMRequestCosts[0] has type: CEL but no expression" }
