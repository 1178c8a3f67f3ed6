// The enums of bosskit.h, which says what each value means.
using System;

namespace Bosskit
{
    /// <summary>Why the library refused a call.</summary>
    public enum BossResult
    {
        Ok, EventsFull, Argument, NoMemory, NoSpace, Compile, Name, Stale, NotFinite, Order,
        Format, CutOff, Damaged, Newer, Mismatch,
    }

    /// <summary>The type of a <see cref="NamedValue"/>.</summary>
    public enum ValueKind { None, Number, Duration, Angle, Truth, Point, Text, Stage }

    /// <summary>A part of a move.</summary>
    public enum Stage { None, Windup, Active, Recover }

    /// <summary>How much a program says of its reasons. No level changes what an agent does.</summary>
    public enum Explain { Nothing, Choices, Statements }

    /// <summary>What the game says of an action, a steering request, a move or a stage.</summary>
    public enum Report { Succeeded, Failed, Hold }

    /// <summary>How an action, a steering request or a move ended.</summary>
    public enum Outcome { None, Succeeded, Failed, Aborted }

    /// <summary>The shape of a hit.</summary>
    public enum HitShape { None, Arc, Circle, Box }

    /// <summary>Why an option of a choice was open or closed.</summary>
    public enum Verdict
    {
        Open, NotReached, Tried, When, Cooldown, CooldownPicks, MaxStreak, MaxUses, NotForced, Vetoed, Forced,
    }

    /// <summary>How the game should treat an agent's body.</summary>
    [Flags]
    public enum Conditions { None = 0, Armored = 1, Invulnerable = 2, Blocking = 4, Parrying = 8, Stopped = 16 }

    /// <summary>What happened. Later releases may add kinds, so skip those that you do not know.</summary>
    public enum EventKind
    {
        None, StateEntered, StateLeft, MoveBegan, MoveEnded, StageBegan, Telegraph, HitOpened, HitClosed, HitPlaced,
        Shot, Heal, Spawn, Emit, ActionBegan, ActionEnded, SteeringBegan, SteeringEnded, TokenTaken, TokenReturned,
        Aimed, Stopped, Fault, TestEnded, Decision, Option, Score, Picked, Statement,
    }
}
