// Small values that cross to the library as they are, so their fields keep the order of bosskit.h.
using System;
using System.Runtime.InteropServices;

namespace Bosskit
{
    /// <summary>A point or a direction on the ground, in the game's units.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec2
    {
        public readonly double X, Y;

        public Vec2(double x, double y) { X = x; Y = y; }

        public double Length => Math.Sqrt(X * X + Y * Y);

        public static Vec2 operator +(Vec2 left, Vec2 right) => new Vec2(left.X + right.X, left.Y + right.Y);
        public static Vec2 operator -(Vec2 left, Vec2 right) => new Vec2(left.X - right.X, left.Y - right.Y);
        public static Vec2 operator *(Vec2 vector, double scale) => new Vec2(vector.X * scale, vector.Y * scale);

        /// <summary>Turns this unit vector toward another by at most so many degrees.</summary>
        public Vec2 TurnToward(Vec2 wanted, double degrees) => Native.bk_turn_toward(this, wanted, degrees);

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>An event's argument, or one of an agent's values. Times are in seconds and angles in degrees.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NamedValue
    {
        public readonly NameId Name;
        public readonly ValueKind Type;
        public readonly double X, Y;

        public NamedValue(NameId name, double number) : this(name, ValueKind.Number, number, 0) { }
        public NamedValue(NameId name, bool truth) : this(name, ValueKind.Truth, truth ? 1 : 0, 0) { }
        public NamedValue(NameId name, Vec2 point) : this(name, ValueKind.Point, point.X, point.Y) { }

        internal NamedValue(NameId name, ValueKind type, double x, double y) { Name = name; Type = type; X = x; Y = y; }

        public double Number => X;
        public bool Truth => X != 0;
        public Vec2 Point => new Vec2(X, Y);
        public NameId Text => new NameId(Type == ValueKind.Text ? (uint)X : 0);
    }

    /// <summary>A move's name and tags. Copy them from one agent's intent to the body that another senses.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Tags
    {
        private const int Most = 8;
        private readonly NameId a, b, c, d, e, f, g, h;

        /// <summary>Takes up to eight names. Make each set once and keep it, since the array is garbage.</summary>
        public Tags(params NameId[] names)
        {
            if (names.Length > Most) throw new ArgumentException("A body has at most eight tags.", nameof(names));
            Array.Resize(ref names, Most);
            a = names[0]; b = names[1]; c = names[2]; d = names[3];
            e = names[4]; f = names[5]; g = names[6]; h = names[7];
        }

        public bool Contains(NameId name) => !name.IsNone &&
            (a == name || b == name || c == name || d == name || e == name || f == name || g == name || h == name);
    }

    /// <summary>Another body, as an agent sees it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Body
    {
        /// <summary>The game's own id for it. Zero means that there is none, and the rest is ignored.</summary>
        public ulong Id;
        public Vec2 Position, Facing;
        public double Height, Hp, MaxHp;
        public Stage Stage;
        private byte visible;
        public Tags Doing;

        /// <summary>A visible body that faces along +x.</summary>
        public Body(ulong id, Vec2 position, double hp, double maxHp) : this()
        {
            Id = id;
            Position = position;
            Facing = new Vec2(1, 0);
            Hp = hp;
            MaxHp = maxHp;
            Visible = true;
        }

        public bool Visible { get { return visible != 0; } set { visible = (byte)(value ? 1 : 0); } }
    }

    /// <summary>What an agent knows of the world. It holds until it is given again.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Senses
    {
        internal uint Size;
        private byte threatened;
        public Vec2 Position, Facing;
        /// <summary>An agent whose hp is zero dies, so always set it.</summary>
        public double Height, Hp;
        public double ThreatTime;
        public Vec2 ThreatPosition;
        public Body Target, Owner;

        /// <summary>Something is due to hit the agent, from ThreatPosition in ThreatTime.</summary>
        public bool Threatened { get { return threatened != 0; } set { threatened = (byte)(value ? 1 : 0); } }
    }

    /// <summary>What an agent wants of its body. Speeds are a second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Intent
    {
        internal uint Size;
        public readonly Conditions Flags;
        /// <summary>The straight way to Destination, plus Advance.</summary>
        public readonly Vec2 Velocity;
        public readonly Vec2 Destination;
        public readonly double Speed;
        /// <summary>The move's own motion.</summary>
        public readonly Vec2 Advance;
        /// <summary>The unit vector to turn toward, at TurnRate degrees a second.</summary>
        public readonly Vec2 Facing;
        public readonly double TurnRate, Radius, MaxHp, DamageTaken;
        /// <summary>Through the stage, in 0..1.</summary>
        public readonly double Progress;
        public readonly double TimeLeft, Fraction;
        public readonly ulong Target;
        public readonly NameId State, Move;
        public readonly Stage Stage;
        /// <summary>For <see cref="Agent.Report"/>; zero when there is none.</summary>
        public readonly uint SteeringSerial, MoveSerial, StageSerial;
        public readonly Tags Doing;

        /// <summary>Unlike Enum.HasFlag on Mono, this makes no garbage.</summary>
        public bool Is(Conditions condition) => (Flags & condition) != 0;
    }

    /// <summary>A place in a .boss file. Lines and columns start at 1.</summary>
    public readonly struct Place
    {
        internal Place(string file, int line, int column) { File = file; Line = line; Column = column; }

        public string File { get; }
        public int Line { get; }
        public int Column { get; }

        public override string ToString() => File + ":" + Line + ":" + Column;
    }
}
