# JSON values to try for any key. ctxbench's schema only sorts them into those that it accepts and those that it rejects.
values: [true, false, null, 0, 1, -1, 0.5, 2.5, 30, 5000, 200000, '', text, 'true', 'false', '30', two words, disable, NAME, dark, '*', 'a*b', 'key=(.*)',
  'https://example.test/a', [], [text], [one, two], [''], [1], [null], [true], [[text]], [{}], [{name: text}], {}, {name: text}, {name: 1},
  {name: true}, {name: null}, {name: [text]}, {name: {}}, {enabled: true}, {type: command}, {type: command, command: 'true'}]
# A valid value of these keys stops the launch, or changes the model, the credentials or the approvals of the recorder.
disruptive_keys: [advisorModel, agent, allowedAdminConsoleOrgUUIDs, allowedHttpHookUrls, allowedProviders, apiKeyHelper, availableModels, availableModelsMatch,
  customHeadersHelper, deniedModels, disableSideloadFlags, enforceAnthropicSignIn, enforceAvailableModels, fallbackModel, forceLoginGatewayUrl, forceLoginMethod,
  forceLoginOrgUUID, forceRemoteSettingsRefresh, inferenceIdpOidc, model, permissions.defaultMode, policyHelper, processWrapper, requiredMaximumVersion,
  requiredMinimumVersion, sandbox.enabled, sandbox.failIfUnavailable]
# Managed settings with these keys refuse the plugin that approves requests for the recorder.
disruptive_managed_keys: [allowedMarketplaces, blockedMarketplaces, strictKnownMarketplaces]
