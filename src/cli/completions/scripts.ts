// The completion script for each shell.

import { type CommandSpec, FOLDER_FLAG } from "./spec.ts";

function posixQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** Uses nothing newer than bash 3.2, which macOS ships. */
function bash(specs: CommandSpec[]): string {
  const cases = specs.flatMap(({ name, options, words, after, takesFiles }) => [
    ...after.map(([previous, values]) =>
      `    '${name} ${previous}') words='${values.join(" ")}' ;;`
    ),
    `    '${name} '*) flags='${options.map(({ flag }) => flag).join(" ")}' ` +
    `words='${words.join(" ")}'${takesFiles ? " paths=-f" : ""} ;;`,
  ]);
  return `_plain_speak() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]}
  local flags= words= paths= match
  # Bash splits --host=codex into three words.
  [[ $previous == = ]] && previous=\${COMP_WORDS[COMP_CWORD-2]}
  [[ $current == = ]] && current=
  case "\${COMP_WORDS[1]} $previous" in
    *" \${COMP_WORDS[0]}") flags='--help --version' words='${
    specs.map(({ name }) => name).join(" ")
  }' ;;
    *' ${FOLDER_FLAG}') paths=-d ;;
${cases.join("\n")}
  esac
  [[ $current == -* ]] && words=$flags paths=
  COMPREPLY=($(compgen -W "$words" -- "$current"))
  [[ $paths ]] || return 0
  compopt -o filenames 2>/dev/null
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen $paths -- "$current")
}
complete -F _plain_speak plain-speak`;
}

function zsh(specs: CommandSpec[]): string {
  const described = (word: string, description: string): string =>
    posixQuote(description ? `${word}:${description}` : word);
  const cases = specs.flatMap(({ name, options, words, after, takesFiles }) => [
    ...after.map(([previous, values]) =>
      `    '${name} ${previous}') items=(${values.join(" ")}) ;;`
    ),
    `    '${name} '*)
      flags=(${options.map(({ flag, description }) => described(flag, description)).join(" ")})
      items=(${words.join(" ")})${takesFiles ? " files=1" : ""} ;;`,
  ]);
  return `#compdef plain-speak
_plain-speak() {
  local -a flags items
  local previous=\${words[CURRENT-1]} files=
  compset -P 1 '--*=' && previous=\${IPREFIX%=}
  case "\${words[2]} $previous" in
    *" \${words[1]}")
      flags=(--help --version)
      items=(${specs.map(({ name, description }) => described(name, description)).join(" ")}) ;;
    *' ${FOLDER_FLAG}') _files -/; return ;;
${cases.join("\n")}
  esac
  if [[ $PREFIX == -* ]]; then _describe option flags
  elif [[ -n $files ]]; then _files
  else _describe argument items
  fi
}
# This file works both when it is sourced and when it is found in $fpath.
if [[ $funcstack[1] == _plain-speak ]]; then
  _plain-speak "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
  compdef _plain-speak plain-speak
fi`;
}

function fish(specs: CommandSpec[]): string {
  const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lines = specs.flatMap(({ name, description, options, words, after, takesFiles }) => {
    const inCommand = `-n '__plain_speak_in ${name}'`;
    const values = new Map(after);
    const valuesOf = (flag: string): string =>
      flag === FOLDER_FLAG ? "(__fish_complete_directories)" : values.get(flag)!.join(" ");
    return [
      `-n __fish_use_subcommand -a ${name} -d ${quote(description)}`,
      ...options.map(({ flag, description, takesValue }) =>
        `${inCommand} -l ${flag.slice(2)} -d ${quote(description)}` +
        (takesValue ? ` -x -a '${valuesOf(flag)}'` : "")
      ),
      ...words.length
        ? [
          `${inCommand} -n 'not __fish_seen_subcommand_from ${
            words.filter((word) => word !== name).join(" ")
          }' -a '${words.join(" ")}'`,
        ]
        : [],
      ...after.filter(([previous, values]) => !previous.startsWith("-") && values.length)
        .map(([previous, values]) =>
          `${inCommand} -n '__fish_prev_arg_in ${previous}' -a '${values.join(" ")}'`
        ),
      ...takesFiles ? [`${inCommand} -F`] : [],
    ];
  });
  return `function __plain_speak_in
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end
${["-e", "-f", ...lines].map((line) => `complete -c plain-speak ${line}`).join("\n")}`;
}

function powershell(specs: CommandSpec[]): string {
  const list = (words: string[]): string => `@(${words.map((word) => `'${word}'`).join(", ")})`;
  const entries = specs.flatMap(({ name, options, words, after }) => [
    `    '${name}' = ${list([...words, ...options.map(({ flag }) => flag)])}`,
    ...after.map(([previous, values]) => `    '${name} ${previous}' = ${list(values)}`),
  ]);
  return `Register-ArgumentCompleter -Native -CommandName plain-speak, plain-speak.cmd, plain-speak.ps1 -ScriptBlock {
  param($current, $command, $cursor)
  $choices = @{
${entries.join("\n")}
  }
  $before = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
  $words = if ($before.Count -lt 2) { ${
    list([...specs.map(({ name }) => name), "--help", "--version"])
  } }
    elseif ($choices.ContainsKey("$($before[1]) $($before[-1])")) { $choices["$($before[1]) $($before[-1])"] }
    else { $choices[$before[1]] }
  # With no match, PowerShell offers files.
  $words | Where-Object { $_ -and $_.StartsWith($current, 'OrdinalIgnoreCase') -and ($current -or $_[0] -ne '-') } |
    ForEach-Object { [System.Management.Automation.CompletionResult]::new($_) }
}`;
}

/** The script generator for each shell's name. */
export const SCRIPTS: Readonly<Record<string, (specs: CommandSpec[]) => string>> = {
  bash,
  zsh,
  fish,
  powershell,
};
