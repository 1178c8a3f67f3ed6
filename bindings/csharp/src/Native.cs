// The C calls and the structs that only they see. Every struct is blittable, so nothing is copied or allocated on
// the way, and the binding needs no unsafe code.
using System;
using System.Runtime.InteropServices;

namespace Bosskit
{
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "bosskit";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Place
        {
            public IntPtr File;
            public int Line, Column;

            public Bosskit.Place Copy() => new Bosskit.Place(Utf8.Read(File), Line, Column);
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Source
        {
            public IntPtr Path, Text, Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct CompileDef
        {
            public uint Size;
            public int SourceCount;
            public IntPtr Sources, Files;
            public int FileCount, SettingCount;
            public IntPtr Settings, Solo, BotBody;
            public int TickRate;
            public Explain Explain;
            public IntPtr Read, Allocate, Release, Context;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Diagnostic
        {
            public uint Size;
            public byte IsError;
            public int Length;
            public Place Place;
            public IntPtr Code, Message, Help, Text;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct WorldDef
        {
            public uint Size;
            public int ProgramCount;
            public IntPtr Programs;
            public ulong Seed;
            public double UnitsPerMetre;
            public int MaxAgents, MaxQueued, MaxCandidates, EventBytes, Lanes, MaxCatchUp;
            public byte TimedActions;
            public int StagedCount;
            public IntPtr Staged;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct AgentDef
        {
            public uint Size;
            public NameId Enemy;
            public Vec2 Position, Facing;
            public uint Owner;
            public int Team;
            public ulong Seed;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Event
        {
            public uint Size;
            public EventKind Kind;
            public uint Agent, Tick;
            public NameId Name;
            public uint Serial;
            public int Detail, ArgCount;
            public uint Sequence;
            public IntPtr Args;
            public Place Place;
        }

        // C's bool is one byte, which is what these calls return in its place.
        [UnmanagedFunctionPointer(C)]
        internal delegate byte ReadFile(IntPtr context, IntPtr path, out IntPtr text, out IntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr bk_result_text(BossResult result);
        [DllImport(Library, CallingConvention = C)]
        internal static extern uint bk_name_of(byte[] text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Vec2 bk_turn_toward(Vec2 facing, Vec2 wanted, double degrees);

        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_compile(ref CompileDef def, out IntPtr program);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void bk_program_free(IntPtr program);
        [DllImport(Library, CallingConvention = C)]
        internal static extern byte bk_program_diagnostic(ProgramHandle program, int index, ref Diagnostic found);
        [DllImport(Library, CallingConvention = C)]
        internal static extern byte bk_program_source(ProgramHandle program, int index, ref Source found);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int bk_program_tick_rate(ProgramHandle program);

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr bk_world_size(ref WorldDef def);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_init(ref WorldDef def, IntPtr memory, IntPtr size, out IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_set_param(WorldHandle world, uint enemy, NamedValue value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_set_candidates(
            WorldHandle world, int team, Body[] bodies, int count, IntPtr stride);
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr bk_world_text(WorldHandle world, uint name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_step(WorldHandle world);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_advance(WorldHandle world, double seconds, out int dropped);
        [DllImport(Library, CallingConvention = C)]
        internal static extern byte bk_world_next_event(WorldHandle world, ref Event found);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_save(
            WorldHandle world, [Out] byte[] buffer, IntPtr capacity, out IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_load(WorldHandle world, byte[] save, IntPtr size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_world_reload(
            WorldHandle to, WorldHandle from, byte[] scratch, IntPtr capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_add(WorldHandle world, ref AgentDef def, out uint agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_remove(WorldHandle world, uint agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int bk_agent_index(uint agent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_sense(WorldHandle world, uint agent, ref Senses senses);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_set(WorldHandle world, uint agent, NamedValue value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_get(WorldHandle world, uint agent, uint name, out NamedValue value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_raise(
            WorldHandle world, uint agent, uint name, NamedValue[] args, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_report(WorldHandle world, uint agent, uint serial, Report report);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_refuse_spawn(WorldHandle world, uint agent, uint enemy, int count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_set_rate(WorldHandle world, uint agent, double rate);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_intent(WorldHandle world, uint agent, ref Intent intent);
        [DllImport(Library, CallingConvention = C)]
        internal static extern int bk_agent_running(WorldHandle world, uint agent, [Out] Place[] places, int capacity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern BossResult bk_agent_step(WorldHandle world, uint agent);
    }
}
