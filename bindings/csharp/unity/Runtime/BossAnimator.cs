using System;
using System.Diagnostics.CodeAnalysis;
using UnityEngine;

namespace Bosskit
{
    /// <summary>
    /// Runs one enemy and drives its Animator: a trigger named after each move, the int "Stage" and the floats
    /// "Progress" and "Speed". The game moves the body, from Agent.Intent, and deals damage, from Happened.
    /// </summary>
    [RequireComponent(typeof(Animator))]
    [SuppressMessage("Design", "CA1001", Justification = "OnDestroy disposes the world.")]
    public sealed class BossAnimator : MonoBehaviour
    {
#pragma warning disable CA1051, CS8618 // Unity fills public fields from the Inspector.
        public BossAsset Boss;
        public string Enemy = "";
        public Transform Target;
        public int Seed = 1;
        [Tooltip("Each stage lasts until an animation event calls EndStage.")]
        public bool AnimationEndsStages;
        private Animator animator;
        private BossWorld world;
#pragma warning restore CA1051, CS8618

        public event Action<BossEvent> Happened = delegate { };

        public Agent Agent { get; private set; }
        public double Hp { get; set; }
        public double TargetHp { get; set; } = 100;
        public double TargetMaxHp { get; set; } = 100;

        /// <summary>For animation events.</summary>
        public void EndStage() => Agent.Report(Agent.Intent.StageSerial, Report.Succeeded);

        /// <summary>Takes up the asset's text after an edit, in the middle of a fight.</summary>
        public void Reload()
        {
            using (BossProgram program = Compile()) world.Reload(program);
        }

        internal void Awake()
        {
            animator = GetComponent<Animator>();
            using (BossProgram program = Compile())
            {
                world = new BossWorld(new WorldOptions { Seed = (ulong)Seed, MaxAgents = 1 }, program);
            }
            Agent = world.Add(Enemy, OnGround(transform.position), OnGround(transform.forward));
            Hp = Agent.Intent.MaxHp;
        }

        internal void Update()
        {
            Agent.Sense(new Senses
            {
                Position = OnGround(transform.position),
                Facing = OnGround(transform.forward),
                Height = transform.position.y,
                Hp = Hp,
                Target = Target != null ? SenseTarget() : default(Body),
            });
            world.Advance(Time.deltaTime);
            while (world.NextEvent(out BossEvent next))
            {
                if (next.Kind == EventKind.MoveBegan) animator.SetTrigger(next.Text);
                if (next.Kind == EventKind.StageBegan && AnimationEndsStages) Agent.Report(next.Serial, Report.Hold);
                Happened(next);
            }
            Intent intent = Agent.Intent;
            animator.SetInteger("Stage", (int)intent.Stage);
            animator.SetFloat("Progress", (float)intent.Progress);
            animator.SetFloat("Speed", (float)intent.Velocity.Length);
        }

        internal void OnDestroy() => world?.Dispose();

        private static Vec2 OnGround(Vector3 vector) => new Vec2(vector.x, vector.z);

        private BossProgram Compile() => Boss.Compile(Application.isEditor ? Explain.Choices : Explain.Nothing);

        private Body SenseTarget() => new Body(1, OnGround(Target.position), TargetHp, TargetMaxHp)
        {
            Facing = OnGround(Target.forward),
            Height = Target.position.y,
        };
    }
}
