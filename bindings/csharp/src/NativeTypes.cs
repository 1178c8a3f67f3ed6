// Written by `make bindings` from include/bosskit/. Edit the headers, not this file.
using System;
using System.Runtime.InteropServices;

namespace Bosskit
{
    internal static partial class Native
    {
        internal const int MaxTags = 8;
        internal const int MaxTeams = 8;
        internal const int OutlinePoints = 66;
        internal const string Version = "0.2.0";
        internal const int ValueNameOffset = 0;
        internal const int ValueTypeOffset = 4;
        internal const int ValueXOffset = 8;
        internal const int ValueYOffset = 16;

        internal enum Role
        {
            Enemy = 0,
            Player = 1,
            Ally = 2,
            Bot = 3,
            Test = 4,
        }

        internal enum MemberKind
        {
            Param = 0,
            Var = 1,
            Input = 2,
            Timer = 3,
            Meter = 4,
            Event = 5,
            Action = 6,
            Move = 7,
            Tree = 8,
            State = 9,
            Part = 10,
        }

        internal enum HealTo
        {
            Self = 0,
            Target = 1,
            Owner = 2,
        }

        internal enum Fault
        {
            None = 0,
            TooMuchWork = 1,
            NotANumber = 2,
            QueueFull = 3,
            EndlessDeath = 4,
            TooManyFoes = 5,
            TooManyShots = 6,
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Place
        {
            public IntPtr File;
            public int Line;
            public int Column;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Source
        {
            public IntPtr Path;
            public IntPtr Text;
            public IntPtr Size;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct CompileDef
        {
            public uint Size;
            public int SourceCount;
            public IntPtr Sources;
            public IntPtr Files;
            public int FileCount;
            public int SettingCount;
            public IntPtr Settings;
            public IntPtr Solo;
            public IntPtr BotBody;
            public int TickRate;
            public Explain Explain;
            public IntPtr Read;
            public IntPtr Allocate;
            public IntPtr Release;
            public IntPtr Context;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Diagnostic
        {
            public uint Size;
            public byte IsError;
            public int Length;
            public Place Place;
            public IntPtr Code;
            public IntPtr Message;
            public IntPtr Help;
            public IntPtr Text;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct EnemyInfo
        {
            public uint Size;
            public NameId Name;
            public Role Role;
            public byte IsUsed;
            public IntPtr Text;
            public Place Place;
            public NameId Encounter;
            public NameId Bot;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct MemberInfo
        {
            public uint Size;
            public MemberKind Kind;
            public IntPtr Text;
            public Place Place;
            public NamedValue Value;
            public double Low;
            public double High;
            public byte IsShare;
            public NameId Parent;
            public byte IsBuiltIn;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Entrant
        {
            public NameId Enemy;
            public int Wave;
            public int Count;
            public byte IsPlaced;
            public Vec2 At;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct EncounterInfo
        {
            public uint Size;
            public NameId Name;
            public IntPtr Text;
            public Place Place;
            public byte IsUsed;
            public double Width;
            public double Depth;
            public double Limit;
            public int WaveCount;
            public int EntrantCount;
            public IntPtr Entrants;
            public int ObstacleCount;
            public IntPtr Obstacles;
            public byte IsSideView;
            public double Gravity;
            public NameId Player;
            public byte IsPlayerPlaced;
            public Vec2 PlayerAt;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct WorldDef
        {
            public uint Size;
            public int ProgramCount;
            public IntPtr Programs;
            public ulong Seed;
            public double UnitsPerMetre;
            public int MaxAgents;
            public int MaxQueued;
            public int MaxCandidates;
            public int EventBytes;
            public int Lanes;
            public int MaxCatchUp;
            public byte TimedActions;
            public int StagedCount;
            public IntPtr Staged;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct AgentDef
        {
            public uint Size;
            public NameId Enemy;
            public Vec2 Position;
            public Vec2 Facing;
            public uint Owner;
            public int Team;
            public ulong Seed;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Event
        {
            public uint Size;
            public EventKind Kind;
            public uint Agent;
            public uint Tick;
            public NameId Name;
            public uint Serial;
            public int Detail;
            public int ArgCount;
            public uint Sequence;
            public IntPtr Args;
            public Place Place;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct SimFight
        {
            public uint Size;
            public int SettingCount;
            public IntPtr Settings;
            public IntPtr File;
            public ulong Number;
            public ulong Seed;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct ReplayDef
        {
            public uint Size;
            public Explain Explain;
            public IntPtr Recording;
            public IntPtr RecordingSize;
            public IntPtr Allocate;
            public IntPtr Release;
            public IntPtr Context;
            public byte UsesKeyframes;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct CombatDef
        {
            public uint Size;
            public int TeamCount;
            public int MaxAgentless;
            public int MaxHits;
            public int MaxShots;
            public int MaxHappenings;
            public double Width;
            public double Depth;
            public IntPtr Obstacles;
            public int ObstacleCount;
            public byte IsSideView;
            public double Gravity;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct FighterDef
        {
            public uint Size;
            public NameId Enemy;
            public Vec2 Position;
            public Vec2 Facing;
            public uint Owner;
            public int Team;
            public ulong Seed;
            public byte IsPlayer;
            public byte IsMovedByGame;
            public byte HasGameHealth;
            public double Radius;
            public double MaxHp;
            public double Stature;
            public double Mercy;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct FighterInfo
        {
            public uint Size;
            public byte IsAlive;
            public byte IsSolid;
            public byte IsHeld;
            public byte HasHealthBar;
            public uint Agent;
            public NameId Enemy;
            public int Team;
            public uint Target;
            public uint Owner;
            public uint Flags;
            public Vec2 Position;
            public Vec2 Facing;
            public Vec2 Velocity;
            public double Height;
            public double Radius;
            public double Hp;
            public double MaxHp;
            public double Progress;
            public NameId State;
            public NameId Move;
            public Stage Stage;
            public int StageIndex;
            public uint MoveSerial;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Pose
        {
            public uint Size;
            public byte IsTeleport;
            public Vec2 Position;
            public Vec2 Facing;
            public double Height;
            public uint Flags;
            public Stage Stage;
            public Tags Doing;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Strike
        {
            public uint Size;
            public NameId Move;
            public double Damage;
            public double Poise;
            public uint Victim;
            public NameId Part;
            public HitShape Shape;
            public double Reach;
            public double Width;
            public double Duration;
            public double Speed;
            public IntPtr Args;
            public int ArgCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct StageInfo
        {
            public uint Size;
            public Stage Stage;
            public double Duration;
            public Place Place;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Happening
        {
            public uint Size;
            public HappeningKind Kind;
            public uint Actor;
            public uint Other;
            public NameId Move;
            public NameId Part;
            public byte IsShot;
            public CombatPool Pool;
            public double Amount;
            public Vec2 At;
            public IntPtr Event;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal partial struct Drawing
        {
            public DrawingKind Kind;
            public HitShape Shape;
            public uint Fighter;
            public int Team;
            public NameId Name;
            public byte IsShot;
            public Vec2 At;
            public Vec2 Facing;
            public double Reach;
            public double Width;
            public double Inner;
            public double Travel;
            public double Low;
            public double High;
            public double Progress;
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate byte CompileDefRead(IntPtr argument0, IntPtr argument1, out IntPtr argument2,
            out IntPtr argument3);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate IntPtr CompileDefAllocate(IntPtr argument0, IntPtr argument1);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void CompileDefRelease(IntPtr argument0, IntPtr argument1);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate IntPtr ReplayDefAllocate(IntPtr argument0, IntPtr argument1);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void ReplayDefRelease(IntPtr argument0, IntPtr argument1);
    }
}
