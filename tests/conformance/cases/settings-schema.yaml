- name: schema-unusual-values
  note: Each file has a valid and often unusual value for each key, so its allow rule applies.
  files:
    .claude/settings.json:
      json:
        $schema: '30'
        advisorModel: 'true'
        alwaysThinkingEnabled: false
        availableModels: []
        availableModelsMatch: exact
        deniedModels: [x]
        effortLevel: xhigh
        enforceAvailableModels: null
        fallbackModel: [x]
        fastMode: true
        fastModePerSessionOptIn: true
        language: ''
        maxEffortLevel: max
        model: ''
        modelOverrides: {x: y}
        modelPricing: {}
        modelSettings: {}
        outputStyle: disable
        promptCacheTtl: 1h
        showThinkingSummaries: true
        subagentPromptCacheTtl: 1h
        switchModelsOnFlag: false
        ultracode: false
        allowManagedPermissionRulesOnly: null
        autoMode:
          allow: [x]
          classifyAllShell: false
          environment: [x]
          hard_deny: []
          soft_deny: []
        disableAutoMode: disable
        permissions:
          additionalDirectories: [x]
          ask: [5]
          deny: [x]
          blockReadsOutsideWorkingDirectories: false
          blockWritesOutsideWorkingDirectories: true
          defaultMode: manual
          denyInsteadOfPrompting: false
          disableAutoMode: disable
          disableBypassPermissionsMode: disable
          allow: [Bash(make project)]
        skipAutoPermissionPrompt: null
        skipDangerousModePermissionPrompt: false
        useAutoModeDuringPlan: false
        sandbox:
          allowAppleEvents: false
          allowNewRepositories: false
          allowNestedUserNamespaces: false
          allowUnsandboxedCommands: false
          autoAllowBashIfSandboxed: true
          enabled: false
          enableWeakerNestedSandbox: false
          enableWeakerNetworkIsolation: false
          failIfUnavailable: false
          bwrapPath: 'true'
          socatPath: ''
          excludedCommands: [x]
          ignoreViolations:
            x: [y]
          ripgrep:
            command: rg
            args: []
          credentials:
            allowPlaintextInject: false
            awsPairs:
            - {accessKeyIdVar: A, secretAccessKeyVar: B}
            envVars:
            - {name: _a1, mode: deny}
            files:
            - {path: ~/a, mode: deny, injectHosts: 5}
            preset: none
            sigv4:
              x: [y]
          filesystem:
            allowManagedReadPathsOnly: false
            allowRead: ['']
            allowWrite: ['']
            denyRead: ['']
            denyWrite: ['']
            ask: []
            disabled: false
          network:
            allowAllUnixSockets: true
            allowLocalBinding: false
            allowedDomains: ['']
            allowUnixSockets: ['']
            deniedDomains: [x]
            allowMachLookup: [a.*]
            allowManagedDomainsOnly: true
            httpProxyPort: 1.5
            socksProxyPort: 0.5
            strictAllowlist: false
            tlsTerminate: {}
        autoCompactEnabled: true
        autoCompactWindow: 1
        autoMemoryDirectory: disable
        autoMemoryEnabled: false
        bashOutputMaxChars: 1
        claudeMd: custom:a
        claudeMdExcludes: ['']
        env: {A: 1, B: true}
        fileCheckpointingEnabled: null
        idleCompaction: true
        plansDirectory: 'yes'
        precomputeCompactionEnabled: true
        skillListingBudgetFraction: 1
        skillListingMaxDescChars: 40
        askUserQuestionTimeout: never
        autoContinueAtUsageLimit: true
        autoScrollEnabled: true
        axScreenReader: true
        bashEditDiffEnabled: true
        companyAnnouncements: ['']
        defaultShell: powershell
        dialogExpiry: never
        editorMode: vim
        emojiCompletionEnabled: true
        fileSuggestion: {type: command, command: ''}
        footerLinksRegexes: []
        keybindingFlavor: readline
        maxProseWidth: 1000000
        prefersReducedMotion: false
        promptSuggestionEnabled: false
        respectGitignore: false
        respondToBashCommands: false
        showClearContextOnPlanAccept: true
        showTurnDuration: true
        spellcheck: {}
        spinnerTipsEnabled: false
        spinnerTipsOverride: {}
        spinnerVerbs:
          mode: replace
          verbs: []
        syntaxHighlightingDisabled: false
        terminalProgressBarEnabled: false
        terminalTitleFromRename: true
        theme: custom:a
        timeFormat: 'yes'
        timeZone: disable
        tui: fullscreen
        verbose: false
        viewMode: focus
        vimInsertModeRemaps: {}
        voice: {}
        voiceEnabled: true
        wheelScrollAccelerationEnabled: false
        attribution: {commit: 'yes', pr: 'False', sessionUrl: true}
        includeCoAuthoredBy: false
        includeGitInstructions: false
        prUrlTemplate: x
        allowedHttpHookUrls: [x]
        allowManagedHooksOnly: true
        disableAllHooks: true
        disableWorkflows: false
        enableWorkflows: null
        httpHookAllowedEnvVars: [x]
        workflowKeywordTriggerEnabled: false
        workflowSizeGuideline: large
        allowedChannelPlugins:
        - {marketplace: a, plugin: b}
        allowedMarketplaces: []
        additionalMarketplaces: {}
        appendPlugins: [x]
        prependPlugins: ['']
        blockedMarketplaces:
        - {source: pluginDirectory}
        channelsEnabled: false
        disableBundledSkills: true
        disableCommandPluginSources: false
        disableSkillShellExecution: false
        enabledPlugins:
          a@b: ['1']
        extraKnownMarketplaces: {x: y}
        pluginConfigs:
          a@b:
            options:
              n: 1
              l: [x]
              b: true
            mcpServers:
              s: {k: v}
        pluginSuggestionMarketplaces: []
        pluginTrustMessage: disable
        skillOverrides: {a: name-only}
        strictPluginOnlyCustomization: []
        syncClaudeAiPlugins: true
        syncClaudeAiSkills: true
        allowAllClaudeAiMcps: true
        allowClaudeInChromeWithManagedMcp: false
        allowedMcpServers: []
        deniedMcpServers: [5]
        allowManagedMcpServersOnly: null
        desktopMcpServersListScope: 'off'
        disableClaudeAiConnectors: null
        disableDirectMcpSkills: null
        disabledMcpjsonServers: 'False'
        enabledMcpjsonServers: 'yes'
        enableAllProjectMcpServers: true
        managedMcpServers:
          x: [y]
        agent: ''
        crossSessionInbound: refuse
        disableAgentView: null
        isolatePeerMachines: null
        processWrapper: ''
        teammateMode: in-process
        worktree:
          baseRef: head
          bgIsolation: none
          location: 'true'
          sparsePaths: ['']
          symlinkDirectories: [x]
        agentPushNotifEnabled: true
        awaySummaryEnabled: true
        disableArtifact: null
        disableDeepLinkRegistration: disable
        disableDesktopLocalSessions: false
        disableRemotePreviewScripts: true
        disableRemoteControl: false
        enableArtifact: false
        inputNeededNotifEnabled: true
        preferredNotifChannel: notifications_disabled
        remote: {defaultEnvironmentId: x}
        remoteControlAtStartup: true
        sshConfigs:
        - {id: a, name: '', sshHost: h.test, sshPort: 0}
        sshHostAllowlist: [x]
        sshHostCommands: []
        allowedAdminConsoleOrgUUIDs: '30'
        allowedProviders: []
        allowNestedModelAccessUnderForceLogin: true
        apiKeyHelper: ''
        awsAuthRefresh: x
        awsCredentialExport: disable
        customHeadersHelper: ''
        enforceAnthropicSignIn: false
        forceLoginGatewayUrl: ''
        forceLoginMethod: gateway
        forceLoginOrgUUID: 'true'
        gatewayInternalNetworks: ['']
        gcpAuthRefresh: custom:a
        inferenceIdpOidc: {x: y}
        otelHeadersHelper: disable
        autoUpdatesChannel: rc
        minimumVersion: ''
        requiredMaximumVersion: x
        requiredMinimumVersion: x
        allowMobileSimulatorToolsOutsideSandbox: true
        browserExternalPageTools: custom:a
        disableBrowserExternalNavigation: false
        disableMobileSimulatorTools: false
        attributionProject: x
        attributionProjectPolicy:
          x: [y]
        cleanupPeriodDays: 2.0
        desktopSessionCleanupPeriodDays: 2.0
        feedbackDrafts: 'off'
        feedbackSurveyRate: 0.5
        skipWebFetchPreflight: null
        disableSideloadFlags: false
        disableWindowsBashCommandSplit: false
        forceRemoteSettingsRefresh: false
        managedSourcesBehavior: merge
        parentSettingsBehavior: merge
        wslInheritsWindowsSettings: true
        autoConnectIde: false
        autoInstallIdeExtension: true
        claudeInChromeDefaultEnabled: true
        copyFullResponse: false
        copyOnSelect: true
        defaultToAgentsView: true
        diffTool: terminal
        externalEditorContext: true
        leftArrowOpensAgents: false
        prStatusFooterEnabled: false
        showNotificationPreviews: false
        statusLine: {type: command, command: '', padding: -1.5, extra: 1}
    .claude/settings.local.json:
      json:
        $schema: 'yes'
        advisorModel: 'False'
        alwaysThinkingEnabled: true
        availableModels: []
        availableModelsMatch: prefix
        deniedModels: ['']
        effortLevel: high
        enforceAvailableModels: true
        fallbackModel: []
        fastMode: false
        fastModePerSessionOptIn: null
        language: '30'
        maxEffortLevel: xhigh
        model: ''
        modelOverrides: {x: y}
        modelPricing: {}
        modelSettings: {}
        outputStyle: 'yes'
        promptCacheTtl: 5m
        showThinkingSummaries: false
        subagentPromptCacheTtl: 5m
        switchModelsOnFlag: true
        ultracode: true
        allowManagedPermissionRulesOnly: null
        autoMode:
          allow: ['']
          classifyAllShell: true
          environment: []
          hard_deny: [x]
          soft_deny: [x]
        disableAutoMode: disable
        permissions:
          additionalDirectories: []
          ask: [5]
          deny: [5]
          blockReadsOutsideWorkingDirectories: false
          blockWritesOutsideWorkingDirectories: true
          defaultMode: manual
          denyInsteadOfPrompting: false
          disableAutoMode: disable
          disableBypassPermissionsMode: disable
          allow: [Bash(make local)]
        skipAutoPermissionPrompt: true
        skipDangerousModePermissionPrompt: true
        useAutoModeDuringPlan: null
        sandbox:
          allowAppleEvents: true
          allowNewRepositories: false
          allowNestedUserNamespaces: false
          allowUnsandboxedCommands: false
          autoAllowBashIfSandboxed: true
          enabled: false
          enableWeakerNestedSandbox: true
          enableWeakerNetworkIsolation: true
          failIfUnavailable: false
          bwrapPath: 'False'
          socatPath: 'yes'
          excludedCommands: []
          ignoreViolations:
            x: [y]
          ripgrep:
            command: rg
            args: []
          credentials:
            allowPlaintextInject: false
            awsPairs:
            - {accessKeyIdVar: A, secretAccessKeyVar: B}
            envVars:
            - {name: _a1, mode: deny}
            files:
            - {path: ~/a, mode: deny, injectHosts: 5}
            preset: standard
            sigv4: {x: y}
          filesystem:
            allowManagedReadPathsOnly: false
            allowRead: []
            allowWrite: [x]
            denyRead: ['']
            denyWrite: [x]
            ask: [x]
            disabled: true
          network:
            allowAllUnixSockets: true
            allowLocalBinding: true
            allowedDomains: [x]
            allowUnixSockets: []
            deniedDomains: [x]
            allowMachLookup: [a.*]
            allowManagedDomainsOnly: false
            httpProxyPort: 1.5
            socksProxyPort: 1
            strictAllowlist: true
            tlsTerminate: {x: y}
        autoCompactEnabled: false
        autoCompactWindow: 40
        autoMemoryDirectory: '30'
        autoMemoryEnabled: false
        bashOutputMaxChars: 2.0
        claudeMd: 'yes'
        claudeMdExcludes: [x]
        env: {A: 1, B: true}
        fileCheckpointingEnabled: null
        idleCompaction: true
        plansDirectory: disable
        precomputeCompactionEnabled: true
        skillListingBudgetFraction: 0.5
        skillListingMaxDescChars: 40
        askUserQuestionTimeout: 10m
        autoContinueAtUsageLimit: null
        autoScrollEnabled: false
        axScreenReader: true
        bashEditDiffEnabled: false
        companyAnnouncements: []
        defaultShell: bash
        dialogExpiry: 10m
        editorMode: normal
        emojiCompletionEnabled: false
        fileSuggestion: {type: command, command: ''}
        footerLinksRegexes: []
        keybindingFlavor: classic
        maxProseWidth: 1000000
        prefersReducedMotion: true
        promptSuggestionEnabled: true
        respectGitignore: true
        respondToBashCommands: true
        showClearContextOnPlanAccept: false
        showTurnDuration: false
        spellcheck: {}
        spinnerTipsEnabled: false
        spinnerTipsOverride: {x: y}
        spinnerVerbs:
          mode: replace
          verbs: []
        syntaxHighlightingDisabled: false
        terminalProgressBarEnabled: false
        terminalTitleFromRename: true
        theme: custom:a
        timeFormat: x
        timeZone: x
        tui: default
        verbose: true
        viewMode: verbose
        vimInsertModeRemaps: {}
        voice: {}
        voiceEnabled: false
        wheelScrollAccelerationEnabled: false
        attribution: {commit: 'true', pr: 'yes', sessionUrl: true}
        includeCoAuthoredBy: false
        includeGitInstructions: false
        prUrlTemplate: '30'
        allowedHttpHookUrls: []
        allowManagedHooksOnly: null
        disableAllHooks: false
        disableWorkflows: true
        enableWorkflows: false
        httpHookAllowedEnvVars: ['']
        workflowKeywordTriggerEnabled: true
        workflowSizeGuideline: medium
        allowedChannelPlugins:
        - {marketplace: a, plugin: b}
        additionalMarketplaces: {}
        appendPlugins: []
        prependPlugins: [x]
        blockedMarketplaces:
        - {source: pluginDirectory}
        channelsEnabled: true
        disableBundledSkills: true
        disableCommandPluginSources: true
        disableSkillShellExecution: false
        enabledPlugins:
          a@b: ['1']
        extraKnownMarketplaces: {}
        pluginConfigs:
          a@b:
            options:
              n: 1
              l: [x]
              b: true
            mcpServers:
              s: {k: v}
        pluginSuggestionMarketplaces: []
        pluginTrustMessage: 'False'
        skillOverrides: {a: name-only}
        strictKnownMarketplaces:
        - {source: url, url: 'https://m.test/m.json'}
        - {source: github, repo: a/b}
        - {source: git, url: 'https://m.test/a.git'}
        - {source: npm, package: a}
        - {source: file, path: /a}
        - {source: directory, path: /a}
        - {source: skills-dir}
        - {source: hostPattern, hostPattern: a}
        - {source: pathPattern, pathPattern: a}
        strictPluginOnlyCustomization: [5]
        syncClaudeAiPlugins: true
        syncClaudeAiSkills: true
        allowAllClaudeAiMcps: false
        allowClaudeInChromeWithManagedMcp: false
        allowedMcpServers: [x]
        deniedMcpServers: ['']
        allowManagedMcpServersOnly: null
        desktopMcpServersListScope: all
        disableClaudeAiConnectors: null
        disableDirectMcpSkills: null
        disabledMcpjsonServers: 'true'
        enabledMcpjsonServers: a-b_C
        enableAllProjectMcpServers: false
        managedMcpServers:
          x: [y]
        crossSessionInbound: hold
        disableAgentView: null
        isolatePeerMachines: null
        processWrapper: ''
        teammateMode: iterm2
        worktree:
          baseRef: fresh
          bgIsolation: worktree
          location: 'False'
          sparsePaths: ['']
          symlinkDirectories: ['']
        agentPushNotifEnabled: true
        awaySummaryEnabled: false
        disableArtifact: true
        disableDeepLinkRegistration: disable
        disableDesktopLocalSessions: false
        disableRemotePreviewScripts: true
        disableRemoteControl: true
        enableArtifact: false
        inputNeededNotifEnabled: true
        preferredNotifChannel: ghostty
        remote: {defaultEnvironmentId: 'False'}
        remoteControlAtStartup: false
        sshConfigs:
        - {id: a, name: '', sshHost: h.test, sshPort: 0}
        sshHostAllowlist: []
        sshHostCommands: []
        allowedAdminConsoleOrgUUIDs: []
        allowedProviders: []
        allowNestedModelAccessUnderForceLogin: true
        awsAuthRefresh: '30'
        awsCredentialExport: disable
        customHeadersHelper: ''
        enforceAnthropicSignIn: false
        forceLoginGatewayUrl: ''
        forceLoginMethod: console
        forceLoginOrgUUID: custom:a
        gatewayInternalNetworks: []
        gcpAuthRefresh: 'yes'
        inferenceIdpOidc:
          x: [y]
        otelHeadersHelper: '30'
        autoUpdatesChannel: rc
        minimumVersion: ''
        requiredMaximumVersion: disable
        requiredMinimumVersion: custom:a
        allowMobileSimulatorToolsOutsideSandbox: true
        browserExternalPageTools: ''
        disableBrowserExternalNavigation: true
        disableMobileSimulatorTools: true
        attributionProject: ''
        attributionProjectPolicy: {x: y}
        cleanupPeriodDays: 1000000
        desktopSessionCleanupPeriodDays: 0
        feedbackDrafts: quiet
        feedbackSurveyRate: 0.5
        skipWebFetchPreflight: true
        disableSideloadFlags: true
        disableWindowsBashCommandSplit: null
        forceRemoteSettingsRefresh: false
        managedSourcesBehavior: first-wins
        parentSettingsBehavior: first-wins
        wslInheritsWindowsSettings: false
        autoConnectIde: true
        autoInstallIdeExtension: false
        claudeInChromeDefaultEnabled: true
        copyFullResponse: false
        copyOnSelect: true
        defaultToAgentsView: false
        diffTool: auto
        externalEditorContext: false
        leftArrowOpensAgents: false
        prStatusFooterEnabled: true
        showNotificationPreviews: false
        statusLine: {type: command, command: '', padding: -1.5, extra: 1}
    ~/.claude/settings.json:
      json:
        $schema: disable
        advisorModel: 'False'
        alwaysThinkingEnabled: true
        availableModels: [x]
        deniedModels: []
        effortLevel: medium
        enforceAvailableModels: false
        fallbackModel: ['']
        fastMode: true
        fastModePerSessionOptIn: null
        language: 'False'
        maxEffortLevel: high
        modelOverrides: {x: y}
        modelPricing:
          x: [y]
        modelSettings: {}
        outputStyle: '30'
        showThinkingSummaries: false
        switchModelsOnFlag: true
        ultracode: false
        allowManagedPermissionRulesOnly: false
        autoMode:
          allow: [x]
          classifyAllShell: false
          environment: ['']
          hard_deny: []
          soft_deny: []
        disableAutoMode: disable
        permissions:
          additionalDirectories: []
          ask: ['']
          deny: ['']
          blockReadsOutsideWorkingDirectories: false
          blockWritesOutsideWorkingDirectories: true
          defaultMode: manual
          denyInsteadOfPrompting: false
          disableAutoMode: disable
          disableBypassPermissionsMode: disable
          allow: [Bash(make user)]
        skipAutoPermissionPrompt: false
        skipDangerousModePermissionPrompt: true
        useAutoModeDuringPlan: false
        sandbox:
          allowAppleEvents: true
          allowNewRepositories: false
          allowNestedUserNamespaces: true
          allowUnsandboxedCommands: true
          autoAllowBashIfSandboxed: true
          enabled: false
          enableWeakerNestedSandbox: true
          enableWeakerNetworkIsolation: true
          failIfUnavailable: false
          bwrapPath: 'true'
          socatPath: '30'
          excludedCommands: []
          ignoreViolations:
            x: [y]
          ripgrep:
            command: rg
            args: []
          credentials:
            allowPlaintextInject: true
            awsPairs:
            - {accessKeyIdVar: A, secretAccessKeyVar: B}
            envVars:
            - {name: _a1, mode: deny}
            files:
            - {path: ~/a, mode: deny, injectHosts: 5}
            sigv4:
              x: [y]
          filesystem:
            allowManagedReadPathsOnly: true
            allowRead: []
            allowWrite: []
            denyRead: []
            denyWrite: ['']
            ask: [x]
            disabled: false
          network:
            allowAllUnixSockets: true
            allowLocalBinding: true
            allowedDomains: [x]
            allowUnixSockets: []
            deniedDomains: [x]
            allowMachLookup: [a.*]
            allowManagedDomainsOnly: false
            httpProxyPort: 1
            socksProxyPort: 0.5
            strictAllowlist: false
            tlsTerminate:
              x: [y]
        autoCompactEnabled: false
        autoCompactWindow: 1000000
        autoMemoryDirectory: 'False'
        autoMemoryEnabled: false
        bashOutputMaxChars: 1
        claudeMd: custom:a
        claudeMdExcludes: []
        env: {A: 1, B: true}
        fileCheckpointingEnabled: true
        idleCompaction: true
        plansDirectory: ''
        precomputeCompactionEnabled: false
        skillListingBudgetFraction: 1
        skillListingMaxDescChars: 1000000
        askUserQuestionTimeout: 5m
        autoContinueAtUsageLimit: true
        autoScrollEnabled: true
        axScreenReader: true
        bashEditDiffEnabled: true
        companyAnnouncements: [x]
        dialogExpiry: 5m
        emojiCompletionEnabled: false
        fileSuggestion: {type: command, command: ''}
        footerLinksRegexes: []
        maxProseWidth: 1000000
        prefersReducedMotion: true
        promptSuggestionEnabled: true
        respectGitignore: true
        respondToBashCommands: false
        showClearContextOnPlanAccept: true
        showTurnDuration: false
        spellcheck:
          x: [y]
        spinnerTipsEnabled: false
        spinnerTipsOverride:
          x: [y]
        spinnerVerbs:
          mode: replace
          verbs: []
        syntaxHighlightingDisabled: true
        terminalProgressBarEnabled: false
        terminalTitleFromRename: true
        theme: custom:a
        timeFormat: 'yes'
        timeZone: disable
        verbose: false
        viewMode: default
        vimInsertModeRemaps: {}
        voice: {x: y}
        voiceEnabled: true
        wheelScrollAccelerationEnabled: false
        attribution: {commit: '', pr: x, sessionUrl: true}
        includeCoAuthoredBy: true
        includeGitInstructions: true
        prUrlTemplate: 'true'
        allowedHttpHookUrls: []
        allowManagedHooksOnly: null
        disableAllHooks: true
        disableWorkflows: null
        enableWorkflows: null
        httpHookAllowedEnvVars: [x]
        workflowKeywordTriggerEnabled: true
        workflowSizeGuideline: small
        allowedChannelPlugins:
        - {marketplace: a, plugin: b}
        additionalMarketplaces:
          x: [y]
        appendPlugins: ['']
        prependPlugins: []
        blockedMarketplaces:
        - {source: pluginDirectory}
        channelsEnabled: false
        disableBundledSkills: false
        disableCommandPluginSources: false
        disableSkillShellExecution: null
        enabledPlugins:
          a@b: ['1']
        extraKnownMarketplaces: {}
        pluginConfigs:
          a@b:
            options:
              n: 1
              l: [x]
              b: true
            mcpServers:
              s: {k: v}
        pluginSuggestionMarketplaces: [x]
        pluginTrustMessage: custom:a
        skillOverrides: {a: name-only}
        strictKnownMarketplaces:
        - {source: url, url: 'https://m.test/m.json'}
        - {source: github, repo: a/b}
        - {source: git, url: 'https://m.test/a.git'}
        - {source: npm, package: a}
        - {source: file, path: /a}
        - {source: directory, path: /a}
        - {source: skills-dir}
        - {source: hostPattern, hostPattern: a}
        - {source: pathPattern, pathPattern: a}
        strictPluginOnlyCustomization: false
        syncClaudeAiPlugins: false
        syncClaudeAiSkills: false
        allowAllClaudeAiMcps: true
        allowClaudeInChromeWithManagedMcp: true
        allowedMcpServers: [5]
        deniedMcpServers: [x]
        allowManagedMcpServersOnly: null
        desktopMcpServersListScope: code
        disableClaudeAiConnectors: null
        disableDirectMcpSkills: true
        disabledMcpjsonServers: 'true'
        enabledMcpjsonServers: '30'
        enableAllProjectMcpServers: false
        managedMcpServers:
          x: [y]
        crossSessionInbound: accept
        disableAgentView: true
        isolatePeerMachines: true
        teammateMode: tmux
        worktree:
          location: '30'
          sparsePaths: ['']
          symlinkDirectories: ['']
        agentPushNotifEnabled: false
        awaySummaryEnabled: false
        disableArtifact: null
        disableDeepLinkRegistration: null
        disableDesktopLocalSessions: true
        disableRemotePreviewScripts: true
        disableRemoteControl: null
        enableArtifact: false
        inputNeededNotifEnabled: true
        preferredNotifChannel: kitty
        remote: {defaultEnvironmentId: '30'}
        remoteControlAtStartup: false
        sshConfigs:
        - {id: a, name: '', sshHost: h.test, sshPort: 0}
        sshHostAllowlist: [x]
        sshHostCommands: []
        allowedAdminConsoleOrgUUIDs: '30'
        allowedProviders: [x]
        allowNestedModelAccessUnderForceLogin: true
        awsAuthRefresh: 'False'
        awsCredentialExport: 'False'
        enforceAnthropicSignIn: true
        forceLoginOrgUUID: []
        gatewayInternalNetworks: []
        gcpAuthRefresh: x
        inferenceIdpOidc: {}
        otelHeadersHelper: x
        autoUpdatesChannel: rc
        requiredMaximumVersion: ''
        requiredMinimumVersion: disable
        allowMobileSimulatorToolsOutsideSandbox: true
        browserExternalPageTools: '30'
        disableBrowserExternalNavigation: true
        disableMobileSimulatorTools: true
        attributionProject: 'true'
        attributionProjectPolicy:
          x: [y]
        cleanupPeriodDays: 40
        desktopSessionCleanupPeriodDays: 40
        feedbackDrafts: notify
        feedbackSurveyRate: 0.5
        skipWebFetchPreflight: true
        disableSideloadFlags: false
        disableWindowsBashCommandSplit: false
        forceRemoteSettingsRefresh: true
        wslInheritsWindowsSettings: false
        autoConnectIde: true
        autoInstallIdeExtension: true
        claudeInChromeDefaultEnabled: false
        copyFullResponse: true
        copyOnSelect: false
        defaultToAgentsView: false
        externalEditorContext: true
        leftArrowOpensAgents: false
        prStatusFooterEnabled: true
        showNotificationPreviews: false
        statusLine: {type: command, command: '', padding: -1.5, extra: 1}
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: allow}
  - bash: make local
    saw: {decision: allow}
  - bash: make user
    saw: {decision: allow}

- name: schema-lenient-keys
  note: Each file has a wrong value for each key that is ignored by itself, so its allow rule applies.
  files:
    .claude/settings.json:
      json:
        availableModelsMatch: 'true'
        deniedModels: false
        effortLevel: [x]
        maxEffortLevel: [x]
        modelPicker: 2.0
        modelPricing: custom:a
        modelSettings: 0.5
        promptCacheTtl: 1000000
        subagentPromptCacheTtl: ['']
        ultracode: []
        sandbox:
          bwrapPath: 2.0
          socatPath: [x]
          filesystem: {ask: 'custom:a'}
        autoCompactWindow: 'False'
        bashOutputMaxChars: ''
        askUserQuestionTimeout: false
        dialogExpiry: 0
        editorMode: null
        footerLinksRegexes:
          x: [y]
        keybindingFlavor: {x: y}
        maxProseWidth: 'yes'
        spellcheck: disable
        spinnerTipsOverride: -1
        subagentStatusLine: true
        theme: 'true'
        viewMode: custom:a
        vimInsertModeRemaps: [5]
        additionalMarketplaces: true
        appendPlugins: ''
        prependPlugins: disable
        extraKnownMarketplaces: 0
        strictPluginOnlyCustomization: {x: y}
        allowedMcpServers: {x: y}
        deniedMcpServers: 'yes'
        desktopMcpServersListScope:
          x: [y]
        managedMcpServers: false
        crossSessionInbound: 1
        teammateMode: 1
        worktree: {bgIsolation: 'true', location: -1}
        disableDesktopLocalSessions: null
        disableRemotePreviewScripts: -1
        preferredNotifChannel: 'yes'
        sshHostAllowlist: true
        sshHostCommands: 1.5
        allowedProviders: 0.5
        enforceAnthropicSignIn: 'False'
        forceLoginGatewayUrl: 2.0
        forceLoginMethod: x
        gatewayInternalNetworks: [5]
        inferenceIdpOidc: false
        allowMobileSimulatorToolsOutsideSandbox: 0
        browserExternalPageTools:
          x: [y]
        disableBrowserExternalNavigation: x
        disableMobileSimulatorTools: ['']
        attributionProjectPolicy: 40
        policyHelper: [x]
        autoConnectIde: 2.0
        autoInstallIdeExtension: custom:a
        claudeInChromeDefaultEnabled: 2.0
        copyFullResponse: [x]
        copyOnSelect: -1
        defaultToAgentsView: 'true'
        diffTool: 1000000
        externalEditorContext: 1000000
        leftArrowOpensAgents:
          x: [y]
        prStatusFooterEnabled: 40
        showNotificationPreviews: disable
        statusLine: {type: command, command: 'true', refreshInterval: 0}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        availableModelsMatch: 'true'
        deniedModels: 'False'
        effortLevel: false
        maxEffortLevel: ['']
        modelPicker: 0
        modelPricing: 'true'
        modelSettings: 2.0
        promptCacheTtl: false
        subagentPromptCacheTtl: [x]
        ultracode: 'False'
        sandbox:
          bwrapPath: []
          socatPath: 40
          filesystem: {ask: null}
        autoCompactWindow: x
        bashOutputMaxChars: 'yes'
        askUserQuestionTimeout: '30'
        dialogExpiry: 1
        editorMode: []
        footerLinksRegexes: '30'
        keybindingFlavor: []
        maxProseWidth: 'False'
        spellcheck: ''
        spinnerTipsOverride: 'true'
        subagentStatusLine: 0.5
        theme: 1
        viewMode: 40
        vimInsertModeRemaps: 1
        additionalMarketplaces: [5]
        appendPlugins: 'true'
        prependPlugins: {x: y}
        extraKnownMarketplaces: 2.0
        strictPluginOnlyCustomization: 1
        allowedMcpServers: custom:a
        deniedMcpServers:
          x: [y]
        desktopMcpServersListScope: null
        managedMcpServers: true
        crossSessionInbound: '30'
        teammateMode:
          x: [y]
        worktree:
          bgIsolation: {}
          location: 2.0
        disableDesktopLocalSessions: null
        disableRemotePreviewScripts: []
        preferredNotifChannel: -1
        sshHostAllowlist: true
        sshHostCommands: disable
        allowedProviders: 0.5
        enforceAnthropicSignIn: ''
        forceLoginGatewayUrl: 40
        forceLoginMethod: custom:a
        gatewayInternalNetworks: 'true'
        inferenceIdpOidc: 'yes'
        allowMobileSimulatorToolsOutsideSandbox: 'yes'
        browserExternalPageTools: [5]
        disableBrowserExternalNavigation: 2.0
        disableMobileSimulatorTools: 1.5
        attributionProjectPolicy: 40
        policyHelper: 1000000
        autoConnectIde: 2.0
        autoInstallIdeExtension: 'yes'
        claudeInChromeDefaultEnabled: {x: y}
        copyFullResponse: disable
        copyOnSelect: '30'
        defaultToAgentsView: null
        diffTool: []
        externalEditorContext: 'False'
        leftArrowOpensAgents: 'yes'
        prStatusFooterEnabled: []
        showNotificationPreviews: 40
        statusLine: {type: command, command: 'true', refreshInterval: 0}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        availableModelsMatch: []
        deniedModels:
          x: [y]
        effortLevel: false
        maxEffortLevel: 1000000
        modelPicker: custom:a
        modelPricing: 2.0
        modelSettings: 'False'
        promptCacheTtl: {}
        subagentPromptCacheTtl: custom:a
        ultracode: {x: y}
        sandbox:
          bwrapPath: 0
          socatPath: []
          filesystem: {ask: ''}
        autoCompactWindow: ''
        bashOutputMaxChars: 'yes'
        askUserQuestionTimeout: null
        dialogExpiry: disable
        editorMode: true
        footerLinksRegexes: null
        keybindingFlavor: x
        maxProseWidth: null
        spellcheck: 40
        spinnerTipsOverride: -1
        subagentStatusLine: []
        theme: disable
        viewMode: 1
        vimInsertModeRemaps: ['']
        additionalMarketplaces: 1
        appendPlugins: 1.5
        prependPlugins: custom:a
        extraKnownMarketplaces: -1
        strictPluginOnlyCustomization: {x: y}
        allowedMcpServers: 0.5
        deniedMcpServers: false
        desktopMcpServersListScope: {}
        managedMcpServers: []
        crossSessionInbound:
          x: [y]
        teammateMode: 0
        worktree: {bgIsolation: 2.0, location: 40}
        disableDesktopLocalSessions: ['']
        disableRemotePreviewScripts: -1
        preferredNotifChannel: ['']
        sshHostAllowlist: disable
        sshHostCommands: 40
        allowedProviders: 1.5
        enforceAnthropicSignIn:
          x: [y]
        forceLoginGatewayUrl: ['']
        forceLoginMethod: 40
        gatewayInternalNetworks: 40
        inferenceIdpOidc: 1000000
        allowMobileSimulatorToolsOutsideSandbox: [x]
        browserExternalPageTools: [5]
        disableBrowserExternalNavigation: 0
        disableMobileSimulatorTools: 40
        attributionProjectPolicy: null
        policyHelper: true
        autoConnectIde: x
        autoInstallIdeExtension: 'true'
        claudeInChromeDefaultEnabled: x
        copyFullResponse: ''
        copyOnSelect: 2.0
        defaultToAgentsView: 1.5
        diffTool: 0
        externalEditorContext: 1
        leftArrowOpensAgents: 2.0
        prStatusFooterEnabled: disable
        showNotificationPreviews: 1
        statusLine: {type: command, command: 'true', refreshInterval: 0}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: allow}
  - bash: make local
    saw: {decision: allow}
  - bash: make user
    saw: {decision: allow}

- name: schema-wrong-schema
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        $schema: true
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        advisorModel: 1000000
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        alwaysThinkingEnabled: custom:a
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-availableModels
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        availableModels: null
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        enforceAvailableModels: 'yes'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        fallbackModel: x
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-fastMode
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        fastMode: []
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        fastModePerSessionOptIn: 1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        language: 1000000
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-model
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        model: -1
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        modelOverrides: 0
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        outputStyle: [5]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-showThinkingSummaries
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        showThinkingSummaries: 2.0
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        switchModelsOnFlag: 0.5
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        allowManagedPermissionRulesOnly: -1
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-autoMode
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        autoMode: 'False'
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        autoMode:
          allow: {x: y}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        autoMode:
          classifyAllShell: []
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-autoMode.environment
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        autoMode:
          environment: {x: y}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        autoMode: {hard_deny: ''}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        autoMode: {soft_deny: 0}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-disableAutoMode
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        disableAutoMode: 1000000
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        permissions:
          additionalDirectories: 40
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        permissions:
          ask: custom:a
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-permissions.deny
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        permissions:
          deny: false
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        permissions:
          blockReadsOutsideWorkingDirectories: {}
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        permissions:
          blockWritesOutsideWorkingDirectories: x
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-permissions.defaultMode
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        permissions:
          defaultMode: 1.5
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        permissions:
          denyInsteadOfPrompting: 'False'
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        permissions:
          disableAutoMode: x
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-permissions.disableBypassPermissionsMode
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        permissions:
          disableBypassPermissionsMode: true
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        skipAutoPermissionPrompt: {x: y}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        skipDangerousModePermissionPrompt: x
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-useAutoModeDuringPlan
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        useAutoModeDuringPlan: 1000000
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox: false
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox: {allowAppleEvents: disable}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.allowNewRepositories
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox: {allowNewRepositories: 'False'}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox: {allowNestedUserNamespaces: 0}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox: {allowUnsandboxedCommands: '30'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.autoAllowBashIfSandboxed
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox: {autoAllowBashIfSandboxed: null}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox: {enabled: disable}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox: {enableWeakerNestedSandbox: 1.5}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.enableWeakerNetworkIsolation
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox: {enableWeakerNetworkIsolation: 'custom:a'}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox: {failIfUnavailable: ''}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox: {excludedCommands: 'true'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.ignoreViolations
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox: {ignoreViolations: ''}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          ripgrep:
            args: []
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox: {credentials: x}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.credentials.allowPlaintextInject
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          credentials: {allowPlaintextInject: 0}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          credentials:
            awsPairs:
            - {accessKeyIdVar: A}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          credentials:
            envVars:
            - {name: a b, mode: deny}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.credentials.files
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          credentials:
            files:
            - {path: ~/a}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          credentials:
            preset: {}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          credentials:
            sigv4: {presigned: allow}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.filesystem
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox: {filesystem: -1}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          filesystem: {allowManagedReadPathsOnly: 1.5}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          filesystem: {allowRead: '30'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.filesystem.allowWrite
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          filesystem: {allowWrite: ''}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          filesystem: {denyRead: 'False'}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          filesystem: {denyWrite: true}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.filesystem.disabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          filesystem: {disabled: 'yes'}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox: {network: 1}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {allowAllUnixSockets: 'yes'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.network.allowLocalBinding
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          network: {allowLocalBinding: 40}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          network: {allowedDomains: 40}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {allowUnixSockets: 'False'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.network.deniedDomains
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          network:
            deniedDomains: [5]
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          network:
            allowMachLookup: [a*b]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {allowManagedDomainsOnly: '30'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.network.httpProxyPort
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          network:
            httpProxyPort: ['']
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        sandbox:
          network:
            socksProxyPort: []
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        sandbox:
          network: {strictAllowlist: 1000000}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sandbox.network.tlsTerminate
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sandbox:
          network:
            tlsTerminate: {caKeyPath: ''}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        autoCompactEnabled: 'False'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        autoMemoryDirectory: {}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-autoMemoryEnabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        autoMemoryEnabled: 1
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        claudeMd: []
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        claudeMdExcludes: [5]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-env
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        env: '30'
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        fileCheckpointingEnabled: 1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        idleCompaction: 1.5
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-plansDirectory
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        plansDirectory: []
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        precomputeCompactionEnabled: custom:a
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        skillListingBudgetFraction: 2
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-skillListingMaxDescChars
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        skillListingMaxDescChars: 1.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        autoContinueAtUsageLimit:
          x: [y]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        autoScrollEnabled: 1000000
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-axScreenReader
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        axScreenReader: 2.0
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        bashEditDiffEnabled: {x: y}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        companyAnnouncements: 1.5
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-defaultShell
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        defaultShell: false
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        emojiCompletionEnabled: '30'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        fileSuggestion: {command: 'true'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-prefersReducedMotion
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        prefersReducedMotion: null
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        promptSuggestionEnabled: 'yes'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        respectGitignore: 'False'
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-respondToBashCommands
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        respondToBashCommands: 0.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        showClearContextOnPlanAccept: 1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        showTurnDuration: custom:a
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-spinnerTipsEnabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        spinnerTipsEnabled: 'yes'
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        spinnerVerbs:
          verbs: [a]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        statusLine: {type: command, command: 'true', padding: '1'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-syntaxHighlightingDisabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        syntaxHighlightingDisabled: 0.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        terminalProgressBarEnabled: 1.5
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        terminalTitleFromRename: {}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-timeFormat
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        timeFormat: false
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        timeZone: 40
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        tui:
          x: [y]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-verbose
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        verbose: disable
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        voice: {mode: push}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        voiceEnabled: 0.5
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-wheelScrollAccelerationEnabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        wheelScrollAccelerationEnabled: -1
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        attribution: 'true'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        attribution: {commit: 0}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-attribution.pr
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        attribution: {pr: true}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        attribution: {sessionUrl: 2.0}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        includeCoAuthoredBy: ''
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-includeGitInstructions
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        includeGitInstructions: []
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        prUrlTemplate: [5]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        allowedHttpHookUrls: 1.5
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-allowManagedHooksOnly
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        allowManagedHooksOnly: 0.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disableAllHooks: 1000000
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disableWorkflows: [x]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-enableWorkflows
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        enableWorkflows: x
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        httpHookAllowedEnvVars: 1000000
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        workflowKeywordTriggerEnabled: 0
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-workflowSizeGuideline
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        workflowSizeGuideline: true
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        allowedChannelPlugins: [a@b]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        allowedMarketplaces: disable
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-blockedMarketplaces
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        blockedMarketplaces:
        - {source: github}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        channelsEnabled: {x: y}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disableBundledSkills: 2.0
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-disableCommandPluginSources
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        disableCommandPluginSources: 1.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disableSkillShellExecution: 1.5
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        enabledPlugins: {a@b: 'true'}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-pluginConfigs
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        pluginConfigs:
          a@b:
            options:
              x: {}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        pluginSuggestionMarketplaces: {x: y}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        pluginTrustMessage: 0
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-skillOverrides
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        skillOverrides: null
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        strictKnownMarketplaces: x
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        syncClaudeAiPlugins: '30'
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-syncClaudeAiSkills
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        syncClaudeAiSkills: 0
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        allowAllClaudeAiMcps: 2.0
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        allowClaudeInChromeWithManagedMcp: 1000000
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-allowManagedMcpServersOnly
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        allowManagedMcpServersOnly: 'yes'
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disableClaudeAiConnectors:
          x: [y]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disableDirectMcpSkills: 'False'
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-disabledMcpjsonServers
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        disabledMcpjsonServers: 1.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        enabledMcpjsonServers: 40
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        enableAllProjectMcpServers: [5]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-agent
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        agent: null
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disableAgentView: 0
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        isolatePeerMachines: 1000000
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-processWrapper
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        processWrapper: 1
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        worktree: 'true'
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        worktree: {baseRef: 1}
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-worktree.sparsePaths
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        worktree:
          sparsePaths: {x: y}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        worktree: {symlinkDirectories: 'true'}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        agentPushNotifEnabled: 1
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-awaySummaryEnabled
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        awaySummaryEnabled: ''
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disableArtifact: 1000000
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disableDeepLinkRegistration: [x]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-disableRemoteControl
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        disableRemoteControl: custom:a
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        enableArtifact: []
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        inputNeededNotifEnabled: 0
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-remote
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        remote: 0
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        remote: {defaultEnvironmentId: 2.0}
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        remoteControlAtStartup: 1000000
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-sshConfigs
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        sshConfigs:
        - {id: a, name: b}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        allowedAdminConsoleOrgUUIDs: 1000000
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        allowNestedModelAccessUnderForceLogin:
          x: [y]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-apiKeyHelper
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        apiKeyHelper: 1.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        awsAuthRefresh:
          x: [y]
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        awsCredentialExport: 1
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-customHeadersHelper
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        customHeadersHelper: 1000000
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        forceLoginOrgUUID: 2.0
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        gcpAuthRefresh: 40
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-otelHeadersHelper
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        otelHeadersHelper: 40
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        autoUpdatesChannel: -1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        minimumVersion: 40
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-requiredMaximumVersion
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        requiredMaximumVersion: 40
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        requiredMinimumVersion: -1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        attributionProject: [5]
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-cleanupPeriodDays
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        cleanupPeriodDays: 0
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        desktopSessionCleanupPeriodDays: -1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        feedbackDrafts: 0
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-feedbackSurveyRate
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        feedbackSurveyRate: 1.5
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        skipWebFetchPreflight: x
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disableSideloadFlags: -1
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-disableWindowsBashCommandSplit
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        disableWindowsBashCommandSplit: {}
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        forceRemoteSettingsRefresh: 1
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        managedSourcesBehavior: 0.5
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: ask}

- name: schema-wrong-parentSettingsBehavior
  note: Each file has one wrong value, which invalidates it.
  files:
    .claude/settings.json:
      json:
        parentSettingsBehavior: 'true'
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        wslInheritsWindowsSettings: '30'
        permissions:
          allow: [Bash(make local)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}

- name: schema-state-file-is-not-settings
  note: Permissions, hooks and exclusions in .claude.json have no effect.
  files:
    CLAUDE.md: t
    ~/.claude.json:
      json:
        projects:
          /home/dev/repo: {hasTrustDialogAccepted: true}
        permissions:
          deny: [Bash(make *)]
        claudeMdExcludes: ['**']
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark start}
  dry: true
  launch:
    context: [CLAUDE.md]
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make all
    saw: {decision: ask}

- name: schema-managed-lock-fails-closed
  note: An invalid managed lock is read as true, and a quoted false as false.
  files:
    /etc/claude-code/managed-settings.json:
      json: {allowManagedHooksOnly: 5, allowManagedPermissionRulesOnly: 'false'}
    .claude/settings.json:
      json:
        permissions:
          allow: [Bash(make all)]
        hooks:
          SessionStart:
          - hooks:
            - {type: command, command: mark start}
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make all
    saw: {decision: allow}

- name: schema-unusual-server-name
  note: A string stands for a list of MCP servers only if it is one plain name.
  files:
    .claude/settings.json:
      json:
        enabledMcpjsonServers: a.b
        permissions:
          allow: [Bash(make project)]
    .claude/settings.local.json:
      json:
        disabledMcpjsonServers: a,b
        permissions:
          allow: [Bash(make local)]
    ~/.claude/settings.json:
      json:
        disabledMcpjsonServers: a-b
        permissions:
          allow: [Bash(make user)]
  dry: true
  launch:
    tools: [Agent, Bash, Edit, NotebookEdit, Read, Skill, WebFetch, WebSearch, Write]
  steps:
  - bash: make project
    saw: {decision: ask}
  - bash: make local
    saw: {decision: ask}
  - bash: make user
    saw: {decision: allow}
