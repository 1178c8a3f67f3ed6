using UnityEditor.AssetImporters;
using UnityEngine;

namespace Bosskit.Tests
{
    internal static class UnityTests
    {
        public static void AnImportedBossDrivesTheAnimator()
        {
            var context = new AssetImportContext();
            using (var folder = new Folder())
            {
                string used = folder.Write("base.boss", "enemy Base { move slam { windup 0.5s; active 1s } }");
                context.assetPath = folder.Write("ogre.boss",
                    "use \"base\"\nenemy Ogre : Base { brain { wait until distance == 5; slam } }");
                new BossImporter().OnImportAsset(context);
                Expect.Equal("depends on " + used, context.Log[0]);
            }
            var boss = new BossAnimator { Boss = (BossAsset)context.mainObject, Enemy = "Ogre" };
            boss.Target = new Transform { position = new Vector3 { x = 3, y = 9, z = 4 } };
            boss.AnimationEndsStages = true;
            boss.Awake();
            for (int frame = 0; frame < 30; frame++) boss.Update();
            Animator animator = boss.GetComponent<Animator>();
            Expect.Equal("slam", string.Join(" ", animator.Triggers));
            Expect.Equal((double)Stage.Windup, animator.Values["Stage"]);
            boss.Reload();
            boss.EndStage();
            boss.Update();
            Expect.Equal((double)Stage.Active, animator.Values["Stage"]);
            boss.OnDestroy();
        }

        public static void ABrokenFileIsLoggedAndStillImported()
        {
            using (var folder = new Folder())
            {
                string path = folder.Write("a.boss", "enemy A { brain { slam } }");
                var context = new AssetImportContext { assetPath = path };
                new BossImporter().OnImportAsset(context);
                Expect.Contains("a.boss:1:19: error", context.Log[0]);
                Expect.Throws<CompileException>(() => ((BossAsset)context.mainObject).Compile());
            }
        }
    }
}
