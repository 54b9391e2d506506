// Calls to the Windows API, for what Deno has no function for. Windows has no `ps` or /proc, and
// PowerShell takes too long to start. The offsets are those of 64-bit Windows.

const KERNEL32 = {
  OpenProcess: { parameters: ["u32", "i32", "u32"], result: "pointer" },
  CloseHandle: { parameters: ["pointer"], result: "i32" },
  GetCurrentProcess: { parameters: [], result: "pointer" },
  GetExitCodeProcess: { parameters: ["pointer", "buffer"], result: "i32" },
  GetProcessTimes: {
    parameters: ["pointer", "buffer", "buffer", "buffer", "buffer"],
    result: "i32",
  },
  ReadProcessMemory: { parameters: ["pointer", "u64", "buffer", "u64", "pointer"], result: "i32" },
  DuplicateHandle: {
    parameters: ["pointer", "u64", "pointer", "buffer", "u32", "i32", "u32"],
    result: "i32",
  },
  GetFileType: { parameters: ["pointer"], result: "u32" },
  CreateProcessW: {
    parameters: [
      ...["buffer", "buffer", "pointer", "pointer", "i32"] as const,
      ...["u32", "pointer", "buffer", "buffer", "buffer"] as const,
    ],
    result: "i32",
  },
} as const;

const NTDLL = {
  NtQueryInformationProcess: {
    parameters: ["pointer", "u32", "buffer", "u32", "pointer"],
    result: "i32",
  },
} as const;

const ACCESS = { query: 0x1000, readMemory: 0x10, duplicateHandle: 0x40 };
const CREATE = { noWindow: 0x08000000, newGroup: 0x200, breakAwayFromJob: 0x01000000 };
const STILL_ACTIVE = 259;
const FILE_TYPE_CHAR = 2;
const DUPLICATE_SAME_ACCESS = 2;

/** A STARTUPINFOW: its size in bytes, and the index of its flags among its 32-bit fields. */
const STARTUP_INFO = { bytes: 104, flagsIndex: 15, useStdHandles: 0x100 };

/** Byte offsets in the PEB and in the RTL_USER_PROCESS_PARAMETERS that it points to. */
const OFFSET = { parameters: 0x20n, stdin: 0x20n, stdout: 0x28n, commandLine: 0x70n };

type Api =
  & Deno.DynamicLibrary<typeof KERNEL32>["symbols"]
  & Deno.DynamicLibrary<typeof NTDLL>["symbols"];

let loaded: Api | undefined;

function api(): Api {
  return loaded ??= {
    ...Deno.dlopen("kernel32.dll", KERNEL32).symbols,
    ...Deno.dlopen("ntdll.dll", NTDLL).symbols,
  };
}

function withProcess<T>(pid: number, access: number, use: (handle: Deno.PointerObject) => T) {
  const handle = api().OpenProcess(access, 0, pid);
  if (!handle) return null;
  try {
    return use(handle);
  } finally {
    api().CloseHandle(handle);
  }
}

/** When a process started, as a FILETIME; `null` if it has exited or is another user's. */
export function startTime(pid: number): bigint | null {
  return withProcess(pid, ACCESS.query, (handle) => {
    const [code, created, unused] = [new Uint32Array(1), uint64(), uint64()];
    api().GetExitCodeProcess(handle, code);
    api().GetProcessTimes(handle, created, unused, unused, unused);
    return code[0] === STILL_ACTIVE ? created[0]! : null;
  });
}

function uint64(): BigUint64Array<ArrayBuffer> {
  return new BigUint64Array(1);
}

function readMemory(handle: Deno.PointerObject, address: bigint, length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  api().ReadProcessMemory(handle, address, bytes, BigInt(length), null);
  return bytes.buffer;
}

function readUint64(handle: Deno.PointerObject, address: bigint): bigint {
  return new BigUint64Array(readMemory(handle, address, 8))[0]!;
}

/** Whether another process's file handle is a console. */
function isConsole(process: Deno.PointerObject, file: bigint): boolean {
  const { CloseHandle, DuplicateHandle, GetCurrentProcess, GetFileType } = api();
  const copy = uint64();
  DuplicateHandle(process, file, GetCurrentProcess(), copy, 0, 0, DUPLICATE_SAME_ACCESS);
  const handle = Deno.UnsafePointer.create(copy[0]!);
  const type = GetFileType(handle);
  CloseHandle(handle);
  return type === FILE_TYPE_CHAR;
}

/** A running process. */
export interface ProcessInfo {
  pid: number;
  parent: number;
  start: bigint;
  commandLine: string;
  /** Whether its standard input and output are both a console. */
  usesConsole: boolean;
}

/** Describes a process; `null` if it has exited or is another user's. */
function describeProcess(pid: number): ProcessInfo | null {
  const start = startTime(pid);
  const access = ACCESS.query | ACCESS.readMemory | ACCESS.duplicateHandle;
  return start === null ? null : withProcess(pid, access, (handle) => {
    // PROCESS_BASIC_INFORMATION holds the PEB's address second and the parent's pid last.
    const basic = new BigUint64Array(6);
    api().NtQueryInformationProcess(handle, 0, basic, basic.byteLength, null);
    const parameters = readUint64(handle, basic[1]! + OFFSET.parameters);
    const field = (offset: bigint): bigint => readUint64(handle, parameters + offset);
    // A UNICODE_STRING is a 16-bit length in bytes, and a pointer 8 bytes later.
    const length = Number(field(OFFSET.commandLine) & 0xffffn);
    const text = readMemory(handle, field(OFFSET.commandLine + 8n), length);
    return {
      pid,
      parent: Number(basic[5]),
      start,
      commandLine: new TextDecoder("utf-16le").decode(text),
      usesConsole: isConsole(handle, field(OFFSET.stdin)) &&
        isConsole(handle, field(OFFSET.stdout)),
    };
  });
}

/** The processes above this one, nearest first. */
export function* ancestors(): Generator<ProcessInfo> {
  let child = describeProcess(Deno.pid);
  while (child) {
    const parent = describeProcess(child.parent);
    // The real parent may have exited, and a newer process may have its pid.
    if (!parent || parent.start > child.start) return;
    yield child = parent;
  }
}

function wideString(text: string): Uint16Array<ArrayBuffer> {
  return Uint16Array.from(`${text}\0`.split(""), (unit) => unit.charCodeAt(0));
}

/**
 * Starts a process that inherits no handles and has no window. `Deno.Command` would pass on the
 * pipes that a shell gave us, and the host would wait for those to close. Its current folder
 * cannot be deleted or renamed while it runs.
 */
export function createDetachedProcess(program: string, commandLine: string, cwd?: string): void {
  const startup = new Uint32Array(STARTUP_INFO.bytes / 4);
  startup[0] = STARTUP_INFO.bytes;
  // The three handles are left null, so the process does not get our standard streams.
  startup[STARTUP_INFO.flagsIndex] = STARTUP_INFO.useStdHandles;
  const created = new BigUint64Array(3);
  const [name, line] = [wideString(program), wideString(commandLine)];
  const folder = cwd ? wideString(cwd) : null;
  const create = (flags: number): number =>
    api().CreateProcessW(name, line, null, null, 0, flags, null, folder, startup, created);
  const flags = CREATE.noWindow | CREATE.newGroup;
  // A host may end its job's processes when it exits. Not every job allows a process to leave it.
  if (!create(flags | CREATE.breakAwayFromJob) && !create(flags)) {
    throw new Error(`Cannot start ${program}`);
  }
  for (const handle of created.slice(0, 2)) api().CloseHandle(Deno.UnsafePointer.create(handle));
}
