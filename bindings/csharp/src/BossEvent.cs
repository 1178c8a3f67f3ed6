using System;

namespace Bosskit
{
    /// <summary>
    /// Something that an agent did; bosskit.h lists each kind's name and arguments. The arguments last until the
    /// world next steps or loads, and reading one later throws. All else may be kept.
    /// </summary>
    public readonly struct BossEvent
    {
        private readonly int firstArg, batch;

        internal BossEvent(BossWorld world, ref Native.Event found, string file, int firstArg, int batch)
        {
            Kind = found.Kind;
            Agent = new Agent(world, found.Agent);
            Tick = found.Tick;
            Name = found.Name;
            Serial = found.Serial;
            Detail = found.Detail;
            ArgCount = found.ArgCount;
            Place = new Place(file, found.Place.Line, found.Place.Column);
            this.firstArg = firstArg;
            this.batch = batch;
        }

        public EventKind Kind { get; }
        public Agent Agent { get; }
        /// <summary>Of the agent's own clock.</summary>
        public uint Tick { get; }
        /// <summary>The state, move, action, enemy or text that it is about.</summary>
        public NameId Name { get; }
        /// <summary>Pairs a move, stage, hit, action or steering request with its end, and with reports.</summary>
        public uint Serial { get; }
        /// <summary>The number behind Stage, Outcome, Shape and Verdict.</summary>
        public int Detail { get; }
        public int ArgCount { get; }
        public Place Place { get; }

        /// <summary>The name as it is written.</summary>
        public string Text => Agent.World.Spell(Name);
        /// <summary>For StageBegan.</summary>
        public Stage Stage => (Stage)Detail;
        /// <summary>For MoveEnded, ActionEnded and SteeringEnded.</summary>
        public Outcome Outcome => (Outcome)Detail;
        /// <summary>For Telegraph, HitOpened and HitPlaced.</summary>
        public HitShape Shape => (HitShape)Detail;
        /// <summary>For Option.</summary>
        public Verdict Verdict => (Verdict)Detail;

        public NamedValue Arg(int index)
        {
            if (index < 0 || index >= ArgCount) throw new ArgumentOutOfRangeException(nameof(index));
            return Agent.World.Outbox.Arg(firstArg + index, batch);
        }

        public bool TryGetArg(NameId name, out NamedValue value)
        {
            for (int i = 0; i < ArgCount; i++)
            {
                value = Arg(i);
                if (value.Name == name) return true;
            }
            value = default(NamedValue);
            return false;
        }

        /// <summary>The argument of that name, or the fallback if the event has none.</summary>
        public double Number(NameId name, double fallback = 0) =>
            TryGetArg(name, out NamedValue value) ? value.Number : fallback;

        /// <inheritdoc cref="Number"/>
        public Vec2 Point(NameId name, Vec2 fallback = default(Vec2)) =>
            TryGetArg(name, out NamedValue value) ? value.Point : fallback;
    }
}
